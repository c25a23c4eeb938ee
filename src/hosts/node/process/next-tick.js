'use strict';

/** A test's fake `nextTick` keeps the real one here, since Node's own modules never see the fake. */
const REAL = Symbol('real');

/**
 * `process.nextTick`, looked up at each call as Node's own modules do. The callback's name is the
 * job's name in the queue, so give it one that says what it does.
 * @param {Function} callback
 * @param {unknown[]} args
 */
function nextTick(callback, ...args) {
  const current = globalThis.process.nextTick;
  (current[REAL] ?? current)(callback, ...args);
}

module.exports = { REAL, nextTick };
