'use strict';
// `for await` and `yield*` leave the stack between calls to an iterator, where no probe can stand.

const { apply, getOwnPropertyDescriptor } = Reflect;

/**
 * Wraps an iterable so that `frame` is on the stack during each call to its iterator, and off it
 * while the result is awaited or yielded.
 * @param {number} place
 * @param {object} frame
 * @param {boolean} isAsync
 * @param {{ inBody?: boolean } | null} loop The state of a `for await`.
 * @param {any} iterable
 */
module.exports = function iterate(place, frame, isAsync, loop, iterable) {
  const openAsync = isAsync ? iterable?.[Symbol.asyncIterator] : undefined;
  const open = openAsync ?? iterable?.[Symbol.iterator];
  // The engine words the error.
  if (typeof open !== 'function') return iterable;

  /**
   * @param {any} iterator
   * @param {string} name
   */
  function forward(iterator, name) {
    const method = iterator[name];
    if (typeof method !== 'function') return method;
    return (/** @type {unknown[]} */ ...values) => {
      $ls_in(frame);
      if (loop) loop.inBody = false;
      const result = apply(method, iterator, values);
      const goesOn = !isAsync && getOwnPropertyDescriptor(Object(result), 'done')?.value;
      return goesOn ? result : $ls_out(place, frame, result);
    };
  }

  return {
    [openAsync ? Symbol.asyncIterator : Symbol.iterator]() {
      const iterator = apply(open, iterable, []);
      if (Object(iterator) !== iterator) return iterator;
      return {
        next: forward(iterator, 'next'),
        get return() {
          // An iterator whose `next` has failed is not closed.
          return openAsync && loop && !loop.inBody ? undefined : forward(iterator, 'return');
        },
        get throw() {
          return forward(iterator, 'throw');
        },
      };
    },
  };
};
