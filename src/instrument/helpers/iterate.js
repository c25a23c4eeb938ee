'use strict';
// `for await` and `yield*` leave the stack between calls to an iterator, where no probe can stand.

const { apply, getOwnPropertyDescriptor } = Reflect;

/**
 * Wraps an iterable so that `frame` is on the stack during each call to its iterator, and off it
 * while the result is awaited or yielded.
 * @param {number} place
 * @param {object} frame
 * @param {object} how
 * @param {boolean} how.isAsync
 * @param {boolean} how.isSlow Awaiting a promise takes three ticks, as in Node 10.
 * @param {{ canAnswer: boolean } | null} how.wayOut Whether this `yield*` can be left at once.
 * @param {{ inBody?: boolean } | null} how.loop The state of a `for await`.
 * @param {any} iterable
 */
module.exports = function iterate(place, frame, { isAsync, isSlow, wayOut, loop }, iterable) {
  const openAsync = isAsync ? iterable?.[Symbol.asyncIterator] : undefined;
  const open = openAsync ?? iterable?.[Symbol.iterator];
  // The engine words the error.
  if (typeof open !== 'function') return iterable == null ? iterable : {};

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
      let result = apply(method, iterator, values);
      if (wayOut && name === 'return') result = require('./close.js')(frame, wayOut, result);
      if (isSlow && !loop) result = withValueAwaited(result);
      const goesOn = !isAsync && getOwnPropertyDescriptor(Object(result), 'done')?.value;
      return goesOn ? result : $ls_out(place, frame, isSlow ? $ls_adopt(result) : result);
    };
  }

  return {
    [isAsync ? Symbol.asyncIterator : Symbol.iterator]() {
      let iterator = apply(open, iterable, []);
      if (Object(iterator) !== iterator) return iterator;
      if (isAsync && !openAsync) iterator = require('./from-sync.js')(iterator, isSlow);
      return {
        next: forward(iterator, 'next'),
        get return() {
          // An iterator whose `next` has failed is not closed.
          return loop && !loop.inBody ? undefined : forward(iterator, 'return');
        },
        get throw() {
          return forward(iterator, 'throw');
        },
      };
    },
  };
};

/**
 * Node 10's `yield*` awaits each value before it passes it on.
 * @param {any} answer
 */
function withValueAwaited(answer) {
  if (!(answer instanceof Promise)) return answer;
  return {
    /**
     * @param {(result: unknown) => void} resolve
     * @param {(reason: unknown) => void} reject
     */
    then(resolve, reject) {
      answer.then((result) => {
        if (Object(result) !== result || result.done) return resolve(result);
        $ls_adopt(result.value).then((value) => resolve({ value, done: false }), reject);
      }, reject);
    },
  };
}
