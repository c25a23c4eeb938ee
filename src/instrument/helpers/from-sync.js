'use strict';
// The engine's own adapter from a synchronous iterator to an asynchronous one closes it at the
// wrong times. This file gets no probes, so that its microtasks are shown as the engine's are.

const { apply } = Reflect;

/**
 * @param {any} iterator
 * @param {boolean} isSlow As in Node 10, which also leaves the iterator open after a failure.
 */
module.exports = function fromSync(iterator, isSlow) {
  const { next } = iterator;

  /**
   * @param {Function} method
   * @param {unknown[]} values
   * @param {boolean} mayClose
   */
  async function step(method, values, mayClose) {
    let done = false;
    try {
      const result = apply(method, iterator, values);
      if (Object(result) !== result) {
        throw new TypeError(`Iterator result ${String(result)} is not an object`);
      }
      done = Boolean(result.done);
      return { value: await (isSlow ? $ls_adopt(result.value) : result.value), done };
    } catch (reason) {
      if (mayClose && !done) closeQuietly();
      throw reason;
    }
  }

  function closeQuietly() {
    try {
      iterator.return?.();
    } catch {
      // The first error is the one that counts.
    }
  }

  /** @param {unknown} value */
  async function finished(value) {
    return { value, done: true };
  }

  async function cannotThrow() {
    iterator.return?.();
    throw new TypeError("The iterator does not provide a 'throw' method.");
  }

  return {
    next: (/** @type {unknown[]} */ ...values) => step(next, values, !isSlow),
    return(/** @type {unknown[]} */ ...values) {
      const method = iterator.return;
      return method == null ? finished(values[0]) : step(method, values, false);
    },
    throw(/** @type {unknown[]} */ ...values) {
      const method = iterator.throw;
      return method == null ? cannotThrow() : step(method, values, !isSlow);
    },
  };
};
