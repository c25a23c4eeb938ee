'use strict';
// The part of `assert.rejects` and `doesNotReject` that awaits, which is slow to load.

const { coded, describe, invalidArgType } = require('../errors/index.js');

/** Calls `judge` with what the promise rejects with, or else with `none`. */
async function judgeRejection(given, none, judge) {
  return judge(await rejectionOf(given, none));
}

async function rejectionOf(given, none) {
  const promise = typeof given === 'function' ? given() : given;
  if (typeof promise?.then !== 'function') {
    if (promise === given) throw invalidArgType('promiseFn', 'of type function or an instance of Promise', given);
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describe(promise)}.`;
    throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  try {
    await promise;
  } catch (error) {
    return error;
  }
  return none;
}

module.exports = { judgeRejection };
