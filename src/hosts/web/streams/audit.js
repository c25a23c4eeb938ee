'use strict';
// What an audited run is told about the web streams that have stopped halfway when it ends.

const { atEnd, mark } = require('host:audit');

/**
 * By writable side: the readable side of the same TransformStream.
 * @type {WeakMap<object, import('./read-side.js').ReadSide>}
 */
const outputs = new WeakMap();

/** @param {import('./write-side.js').WriteSide} side */
function made(side) {
  mark?.('stream made', side);
  atEnd?.(() => {
    const isWriting = side.state === 'writable' && Number(side.desiredSize) < side.highWaterMark;
    const output = outputs.get(side);
    // With a reader, a TransformStream is only held up by what comes after it.
    if (isWriting && !output?.lock) mark?.('stream stalled', side, output ? 'unread' : 'promise');
  });
}

/** @type {WeakSet<object>} */
const transformed = new WeakSet();

function joined(input, output) {
  outputs.set(input, output);
  transformed.add(output);
}

/** @param {import('./read-side.js').ReadSide} side */
function madeSource(side) {
  mark?.('stream made', side);
  atEnd?.(() => {
    if (side.isOpen && side.reads.length > 0 && !transformed.has(side)) mark?.('stream stalled', side, 'unclosed');
  });
}

module.exports = { joined, made, madeSource };
