'use strict';

/**
 * `process.nextTick`, looked up at each call as Node's own modules do. The callback's name is the
 * job's name in the queue, so give it one that says what it does.
 * @param {Function} callback
 * @param {unknown[]} args
 */
function nextTick(callback, ...args) {
  globalThis.process.nextTick(callback, ...args);
}

module.exports = { nextTick };
