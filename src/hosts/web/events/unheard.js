'use strict';
// Notices an event that was emitted before anyone listened for it, when a listener does come.
// If the event then comes again, that listener may well have meant the next one.

const { prepareNote } = require('host:core');

/**
 * By source and event: the note about an unheard one, and whether there has been a listener.
 * @type {WeakMap<object, Map<PropertyKey, { note?: (holds: boolean) => void, hasListener: boolean }>>}
 */
const histories = new WeakMap();
let notesMade = 0;

function emittedUnheard(source, type) {
  const history = historyOf(source);
  if (!history.has(type)) history.set(type, { note: prepareNote('NoListener', String(type)), hasListener: false });
}

function gotListener(source, type) {
  const history = historyOf(source);
  const { note, hasListener } = history.get(type) ?? {};
  if (hasListener) return;
  history.set(type, { note, hasListener: true });
  if (note) notesMade++;
  note?.(true);
}

function emittedAgain(source, type) {
  const known = notesMade > 0 ? histories.get(source)?.get(type) : undefined;
  if (!known?.hasListener || !known.note) return;
  known.note(false);
  known.note = undefined;
  notesMade--;
}

function historyOf(source) {
  const history = histories.get(source) ?? new Map();
  histories.set(source, history);
  return history;
}

module.exports = { emittedAgain, emittedUnheard, gotListener };
