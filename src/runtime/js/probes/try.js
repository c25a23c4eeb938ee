'use strict';
// Chromium's `Promise.try` hands back a promise that the callback returns, two ticks sooner than
// Node's and the engine's, which wrap it in another.

const { apply } = Reflect;
const { resolve, reject } = Promise;

const methods = {
  /**
   * @param {Function} callback
   * @param {unknown[]} values
   */
  try(callback, ...values) {
    let result;
    try {
      result = apply(callback, undefined, values);
    } catch (reason) {
      return apply(reject, this, [reason]);
    }
    return apply(resolve, this, [result]);
  },
};

Object.assign(Promise, methods);
