'use strict';
// `await using` leaves the stack as its block ends, where no probe can stand.

const { apply } = Reflect;

/**
 * Wraps a resource so that `frame` is on the stack while it is disposed of, and off it while that
 * is awaited.
 * @param {number} place
 * @param {object} frame
 * @param {any} resource
 */
module.exports = function dispose(place, frame, resource) {
  const awaited = resource?.[Symbol.asyncDispose];
  const method = awaited ?? resource?.[Symbol.dispose];
  // The engine words the error.
  if (resource != null && typeof method !== 'function') return resource;
  return {
    [Symbol.asyncDispose]() {
      $ls_in(frame);
      const result = method && apply(method, resource, []);
      return $ls_out(place, frame, awaited && result);
    },
  };
};
