'use strict';
// `node:timers/promises`.

const native = require('host:originals');
const { AbortError, checkSignal, checkType } = require('../errors/index.js');

function setTimeout(delay, value, options = {}) {
  return promiseOf(delay, options, native.clearTimeout, (resolve) => native.setTimeout(resolve, delay, value));
}

function setImmediate(value, options = {}) {
  return promiseOf(undefined, options, native.clearImmediate, (resolve) => native.setImmediate(resolve, value));
}

function setInterval(delay, value, options = {}) {
  return require('./interval.js').setInterval(() => checked(delay, options), delay, value);
}

/** As in Node, its methods work only when called on it. */
const scheduler = new (class Scheduler {
  #timers = { setImmediate, setTimeout };

  wait(delay, options = undefined) {
    return this.#timers.setTimeout(delay, undefined, options);
  }

  yield() {
    return this.#timers.setImmediate();
  }
})();

function promiseOf(delay, options, clear, start) {
  let signal, ref;
  try {
    ({ signal, ref } = checked(delay, options));
  } catch (error) {
    return Promise.reject(error);
  }
  const { promise, resolve, reject } = Promise.withResolvers();
  const timer = start(resolve);
  if (!ref) timer.unref();
  if (!signal) return promise;

  const onAbort = () => {
    clear(timer);
    reject(new AbortError(signal));
  };
  require('../events/waiting.js').addAbortListener(signal, onAbort);
  // Node's own `finally` sits between two more promises, so a signal makes the result later.
  const follow = (leader) => new Promise((fulfil, fail) => leader.then(fulfil, fail));
  return follow(follow(promise).finally(() => signal.removeEventListener('abort', onAbort)));
}

function checked(delay, options) {
  if (delay !== undefined) checkType(delay, 'delay', 'number');
  checkType(options, 'options', 'object');
  const { signal, ref = true } = options;
  checkSignal(signal);
  checkType(ref, 'options.ref', 'boolean');
  if (signal?.aborted) throw new AbortError(signal);
  return { signal, ref };
}

module.exports = { scheduler, setImmediate, setInterval, setTimeout };
