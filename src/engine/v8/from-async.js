'use strict';
// The engine's own `Array.fromAsync` ends a tick early, and closes an iterator that has finished.

const { apply, defineProperty } = Reflect;

/**
 * @this {any}
 * @param {any} items
 * @param {((value: unknown, index: number) => unknown) | undefined} [map]
 * @param {unknown} [receiver]
 */
module.exports = async function fromAsync(items, map = undefined, receiver = undefined) {
  if (map !== undefined && typeof map !== 'function') {
    throw new TypeError(`${String(map)} is not a function`);
  }
  const Result = typeof this === 'function' ? this : Array;
  const isIterable = (items[Symbol.asyncIterator] ?? items[Symbol.iterator]) != null;
  const length = isIterable ? 0 : Math.max(Math.trunc(items.length) || 0, 0);
  const result = isIterable ? new Result() : new Result(length);
  let index = 0;

  /** @param {unknown} value */
  function append(value) {
    defineProperty(result, index++, { value, writable: true, enumerable: true, configurable: true });
  }

  if (isIterable) {
    for await (const item of items) append(map ? await apply(map, receiver, [item, index]) : item);
  }
  while (index < length) {
    const item = await items[index];
    append(map ? await apply(map, receiver, [item, index]) : item);
  }
  result.length = index;
  return result;
};
