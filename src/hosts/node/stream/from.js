'use strict';
// `Readable.from`.

const { Buffer } = require('../buffer/index.js');
const { invalidArgType, isNode10 } = require('../errors/index.js');
const { nextTick } = require('../process/next-tick.js');
const errors = require('./errors.js');
const { Readable } = require('./readable.js');

/** @param {any} Class */
function from(iterable, options, Class = Readable) {
  if (!isNode10 && (typeof iterable === 'string' || iterable instanceof Buffer)) return whole(iterable, options, Class);
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  const open = iterable?.[isAsync ? Symbol.asyncIterator : Symbol.iterator];
  if (!open) throw invalidArgType('iterable', 'an instance of Iterable', iterable);
  const iterator = open.call(iterable);
  const stream = new Class({ objectMode: true, highWaterMark: isNode10 ? undefined : 1, ...options });
  let isPulling = false;

  /** Nothing is awaited that need not be, so a plain array is pushed within `_read`. */
  async function pullFromIterator() {
    try {
      while (isPulling) {
        const { value, done } = isAsync || isNode10 ? await iterator.next() : iterator.next();
        if (done) return void stream.push(null);
        const chunk = isNode10 || (!isAsync && typeof value?.then === 'function') ? await value : value;
        if (chunk === null) throw errors.nullValue();
        isPulling = stream.push(chunk);
      }
    } catch (error) {
      stream.destroy(error);
    }
  }

  stream._read = () => {
    if (isPulling) return;
    isPulling = true;
    pullFromIterator();
  };
  if (!isNode10) closeOnDestroy(stream, iterator);
  return stream;
}

function whole(chunk, options, Class) {
  const stream = new Class({ objectMode: true, ...options });
  stream._read = () => {
    stream.push(chunk);
    stream.push(null);
  };
  return stream;
}

function closeOnDestroy(stream, iterator) {
  const destroy = stream._destroy;
  stream._destroy = (reason, callback) => {
    destroy.call(stream, reason, (failure) => {
      const error = failure || reason;
      const iteratorClosed = (thrown) => nextTick(callback, errors.both(error, thrown));
      closeIterator(iterator, error).then(iteratorClosed, iteratorClosed);
    });
  };
}

/** A generator gets the stream's error thrown into it, and is returned from if it goes on. */
async function closeIterator(iterator, error) {
  const methods = error == null ? ['return'] : ['throw', 'return'];
  for (const method of methods.filter((name) => typeof iterator[name] === 'function')) {
    const result = await (method === 'throw' ? iterator.throw(error) : iterator.return());
    await result.value;
    if (result.done) return;
  }
}

module.exports = { from };
