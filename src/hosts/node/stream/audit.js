'use strict';
// What an audited run is told about the streams that have stopped halfway when it ends.

const { atEnd, mark } = require('host:audit');

/** @type {any[]} */
const streams = [];

/** The Transforms that have called back, and wait for room on their readable side. */
const heldBack = new WeakSet();

function made(stream) {
  streams.push(stream);
  mark?.('stream made', stream);
}

function holdsBack(stream, isHeld) {
  if (isHeld) heldBack.add(stream);
  else heldBack.delete(stream);
}

atEnd?.(() => {
  const live = streams.filter((stream) => !stream.destroyed);
  const fed = new Set(live.flatMap((stream) => stream._readableState?.pipes ?? []));
  for (const stream of live) {
    const why = whyStalled(stream, fed.has(stream));
    if (why) mark?.('stream stalled', stream, why);
  }
});

/** Of a row of piped streams, only the one that holds up the others has a reason. */
function whyStalled(stream, isFed) {
  const { _readableState: output, _writableState: input } = stream;
  const isRead = output && (output.flowing || output.pipes.length > 0 || output.readableListening);
  if (heldBack.has(stream)) {
    const isMissed = stream.listenerCount('finish') + stream.listenerCount('drain') + stream.listenerCount('end') > 0;
    return !isRead && (isMissed || input.current?.callback) ? 'unread' : undefined;
  }
  if (input?.writing || (input?.finalCalled && !input.prefinished)) return 'callback';
  if (output && !output.endEmitted && !isRead && (output.ended || output.length > 0)) return 'paused';
  if (isFed) return undefined;
  if (output && !output.ended && output.length === 0 && output.pipes.some(isAwaited)) return 'unended';
  return input && !input.ending ? 'unfinished' : undefined;
}

/** Whether anyone waits for what comes of a pipe's destination. The pipe has one listener itself. */
function isAwaited(destination) {
  const waiting = destination.listenerCount('finish') > 1 || destination.listenerCount('end') > 0;
  return !destination._isStdio && (waiting || Boolean(destination._readableState?.pipes.some(isAwaited)));
}

module.exports = { holdsBack, made };
