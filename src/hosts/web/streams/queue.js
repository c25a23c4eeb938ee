'use strict';
// The engine's `shift` moves every item of an array, so draining a long one is quadratic.

/** @template T */
class Queue {
  /** @type {(T | undefined)[]} */
  #items = [];
  #first = 0;

  get length() {
    return this.#items.length - this.#first;
  }

  /** @param {number} index */
  at(index) {
    return /** @type {T} */ (this.#items[this.#first + index]);
  }

  /** @param {T} item */
  push(item) {
    this.#items.push(item);
  }

  /** @param {T} item */
  unshift(item) {
    if (this.#first > 0) this.#items[--this.#first] = item;
    else this.#items.unshift(item);
  }

  shift() {
    const items = this.#items;
    const first = this.#first;
    const item = /** @type {T} */ (items[first]);
    if (first === items.length) return item;
    items[first] = undefined;
    this.#first = first + 1;
    if (first > 32 && first * 2 > items.length) [this.#items, this.#first] = [this.toArray(), 0];
    return item;
  }

  toArray() {
    return /** @type {T[]} */ (this.#items.slice(this.#first));
  }

  takeAll() {
    const all = this.toArray();
    [this.#items, this.#first] = [[], 0];
    return all;
  }

  [Symbol.iterator]() {
    return this.toArray().values();
  }
}

module.exports = { Queue };
