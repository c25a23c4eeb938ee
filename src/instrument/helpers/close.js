'use strict';
// When a `yield*` is closed, the engine awaits the delegate's last value, and V8 does not. So the
// generator is thrown out of the `yield*` first, and leaves by a bare `return`, which takes no
// tick. This file gets no probes, and its microtask is not shown, since V8 has none.

const { defineProperty, deleteProperty, getOwnPropertyDescriptor } = Reflect;
const NativePromise = (async () => {})().constructor;

/**
 * @typedef {object} Frame
 * @property {boolean} [isClosing] Tells the generator to return.
 * @property {() => void} [answer] The generator calls it last, to give that `return` its value.
 */

/**
 * @param {Frame} frame
 * @param {{ canAnswer: boolean }} wayOut
 * @param {any} answer What the delegate's `return` gave.
 * @returns {unknown} What the engine is to await in its place.
 */
module.exports = function close(frame, { canAnswer }, answer) {
  const isNative = answer instanceof NativePromise && answer.constructor === NativePromise;
  const promise = isNative ? answer : $ls_adopt(answer);
  intercept(frame, canAnswer, promise);
  return promise;
};

/**
 * Goes on just before the generator does, since it awaits the same promise first.
 * @param {Frame} frame
 * @param {boolean} canAnswer
 * @param {any} promise
 */
async function intercept(frame, canAnswer, promise) {
  try {
    const result = await promise;
    if (!getOwnPropertyDescriptor(result, 'done')?.value) return;
    onNextRead(result, 'value', ({ value }) => {
      if (value !== undefined) {
        if (!canAnswer) return value;
        // Resolving the request's promise looks for a `then` on the generator's own result.
        frame.answer = () => onNextRead(Object.prototype, 'then', (it) => void (it.value = value));
      }
      frame.isClosing = true;
      throw undefined;
    });
  } catch {
    // The generator meets the same failure.
  } finally {
    $ls_unseen();
  }
}

/**
 * Stands in for a property until it is read once.
 * @param {object} object
 * @param {string} key
 * @param {(receiver: any) => unknown} read
 */
function onNextRead(object, key, read) {
  const original = getOwnPropertyDescriptor(object, key);
  defineProperty(object, key, {
    configurable: true,
    get() {
      if (original) defineProperty(object, key, original);
      else deleteProperty(object, key);
      return read(this);
    },
  });
}
