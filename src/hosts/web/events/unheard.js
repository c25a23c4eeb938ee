'use strict';
// Notices an event that was emitted before anyone listened for it, when a listener does come.

const { prepareNote } = require('host:core');

/**
 * By source and event: the note that its first listener will cause, or null once it has had one.
 * @type {WeakMap<object, Map<PropertyKey, (() => void) | null>>}
 */
const histories = new WeakMap();

function emittedUnheard(source, type) {
  const history = historyOf(source);
  if (!history.has(type)) history.set(type, prepareNote('NoListener', String(type)));
}

function gotListener(source, type) {
  const history = historyOf(source);
  history.get(type)?.();
  history.set(type, null);
}

function historyOf(source) {
  const history = histories.get(source) ?? new Map();
  histories.set(source, history);
  return history;
}

module.exports = { emittedUnheard, gotListener };
