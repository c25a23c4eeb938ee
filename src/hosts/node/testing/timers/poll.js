'use strict';
// `t.waitFor` and `expect.poll`, which keep to real time whatever the test has faked.

const { clearTimeout, setTimeout } = require('host:originals');

/**
 * Reads a value again and again, until neither that nor its check fails.
 * @param {() => unknown} read
 * @param {(value: any) => unknown} check
 */
function poll(read, check, { interval = 50, timeout = 1000 } = {}) {
  const { promise, resolve, reject } = Promise.withResolvers();
  let [cause, next, isOver] = /** @type {any[]} */ ([]);
  const limit = setTimeout(function giveUp() {
    isOver = true;
    clearTimeout(next);
    reject(new Error('waitFor() timed out', { cause }));
  }, timeout);
  function tryLater(error) {
    cause = error;
    if (!isOver) next = setTimeout(checkAgain, interval);
  }
  function judge(value) {
    try {
      resolve(check(value));
      clearTimeout(limit);
    } catch (error) {
      tryLater(error);
    }
  }
  function checkAgain() {
    try {
      Promise.resolve(read()).then(judge, tryLater);
    } catch (error) {
      tryLater(error);
    }
  }
  checkAgain();
  return promise;
}

module.exports = { poll };
