'use strict';
// The three ways to run an operation: at once, with a callback, and with a promise.

const core = require('host:core');
const { catchUp, ioMs, submit } = require('host:pool');

/** Measured on a warm cache: a round trip to the pool, and a system call without one. */
const TRIP_MS = 0.03;
const CALL_MS = 0.005;
const BYTES_A_MS = 2e6;
/** Up to this size the bytes do not count, so such calls end in the order that they began. */
const SMALL_FILE = 64 * 1024;

/** @typedef {Generator<any, any, undefined>} Operation */

/**
 * @param {string} api
 * @param {Operation} operation
 */
function runNow(api, operation) {
  catchUp();
  let step = operation.next();
  const holdThread = ioMs === undefined ? core.work : core.wait;
  holdThread(`${api}()`, timeOf(step.value, CALL_MS));
  while (!step.done) step = operation.next();
  return step.value;
}

/**
 * A wrong argument is thrown. Any other failure goes to the callback.
 * @param {string} api
 * @param {Operation} operation
 * @param {Function} callback
 * @param {string} name of the job
 */
function runLater(api, operation, callback, name = callback.name) {
  let first;
  try {
    first = operation.next();
  } catch (error) {
    if (error?.name !== 'AbortError') throw error;
    return void callback(error);
  }
  const succeed = (result) => (result === undefined ? callback(null) : callback(null, result));
  if (first.done) return void require('../process/next-tick.js').nextTick(succeed, first.value);
  travel(api, name, operation, first.value, succeed, callback);
}

/**
 * @param {string} api
 * @param {() => Operation} start
 * @returns {Promise<any>}
 */
function runPromised(api, start) {
  return new Promise((resolve, reject) => {
    const operation = start();
    const first = operation.next();
    if (first.done) resolve(first.value);
    else travel(api, '', operation, first.value, resolve, reject);
  });
}

function timeOf({ trips = 1, bytes = 0 } = {}, msEach) {
  return ioMs ?? trips * msEach + (bytes > SMALL_FILE ? bytes / BYTES_A_MS : 0);
}

function travel(api, name, operation, foreseen, succeed, fail) {
  /** @type {{ done?: boolean, value: unknown, failed?: boolean } | undefined} */
  let outcome;
  const work = () => {
    try {
      return (outcome ??= operation.next());
    } catch (error) {
      return (outcome = { done: true, value: error, failed: true });
    }
  };
  const arrive = () => {
    const { done, value, failed } = work();
    outcome = undefined;
    if (done) (failed ? fail : succeed)(value);
    return !done;
  };
  submit(api, name, foreseen?.trips ?? 1, timeOf(foreseen, TRIP_MS), arrive, work);
}

module.exports = { runLater, runNow, runPromised };
