'use strict';
// Waiting on shared memory, by the virtual clock. There is no other thread to end a wait early.

const { backgroundTimer, unsupported, wait: holdThread } = require('host:core');
const { inPoll } = require('host:io');

/** @type {Set<{ buffer: unknown, offset: number, resolve: (how: string) => void }>} */
const waiters = new Set();

const offsetOf = (array, index) => array.byteOffset + index * array.BYTES_PER_ELEMENT;
const lengthOf = (ms) => (Number.isNaN(Number(ms)) ? Infinity : Math.max(0, Number(ms)));

function holds(array, index, expected) {
  if (!(array instanceof Int32Array || array instanceof BigInt64Array)) {
    throw new TypeError(`${Object.prototype.toString.call(array)} is not an int32 or BigInt64 typed array.`);
  }
  if (!(array.buffer instanceof SharedArrayBuffer)) {
    throw new TypeError(`${Object.prototype.toString.call(array)} is not a shared typed array.`);
  }
  return Atomics.load(/** @type {any} */ (array), index) === (array instanceof Int32Array ? expected | 0 : expected);
}

function wait(array, index, expected, ms) {
  if (!holds(array, index, expected)) return 'not-equal';
  if (lengthOf(ms) === Infinity) unsupported('Atomics.wait without a timeout');
  holdThread('Atomics.wait()', lengthOf(ms));
  return 'timed-out';
}

function waitAsync(array, index, expected, ms) {
  if (!holds(array, index, expected)) return { async: false, value: 'not-equal' };
  if (lengthOf(ms) === 0) return { async: false, value: 'timed-out' };
  const value = new Promise((resolve) => {
    const waiter = { buffer: array.buffer, offset: offsetOf(array, index), resolve };
    const timeOut = () => waiters.delete(waiter) && resolve('timed-out');
    waiters.add(waiter);
    if (lengthOf(ms) < Infinity) backgroundTimer(timeOut, lengthOf(ms));
  });
  return { async: true, value };
}

function notify(array, index, most = Infinity) {
  const isHere = ({ buffer, offset }) => buffer === array.buffer && offset === offsetOf(array, index);
  const woken = [...waiters].filter(isHere).slice(0, Math.max(0, most));
  for (const waiter of woken) {
    waiters.delete(waiter);
    inPoll('Atomics.notify', '', {}, () => waiter.resolve('ok'));
  }
  return woken.length;
}

module.exports = { notify, wait, waitAsync };
