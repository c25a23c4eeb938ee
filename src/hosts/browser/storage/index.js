'use strict';
// `localStorage` and `sessionStorage`, in memory: each run starts with them empty.

const { defineInterface, expectArguments, failedTo, showAs } = require('../../web/globals/platform.js');
const { dictionary } = require('../window/dictionary.js');

/** @type {WeakMap<object, Items>} */
const contents = new WeakMap();

const itemsOf = (storage) => /** @type {Items} */ (contents.get(storage));

/** In characters, of keys and values together. */
const QUOTA = 5 * 1024 * 1024;

class Items extends Map {
  #used = 0;
  /** The keys, kept for a loop over `key(i)`. @type {string[] | undefined} */
  #listed;

  keyAt(index) {
    return (this.#listed ??= [...this.keys()])[index];
  }

  set(key, value) {
    const used = this.#used - this.#sizeOf(key) + key.length + value.length;
    if (used > QUOTA) {
      const message = `${failedTo('Storage', 'setItem')} Setting the value of '${key}' exceeded the quota.`;
      throw new (require('../../web/dom_exception/index.js').DOMException)(message, 'QuotaExceededError');
    }
    this.#used = used;
    if (!this.has(key)) this.#listed?.push(key);
    return super.set(key, value);
  }

  delete(key) {
    this.#used -= this.#sizeOf(key);
    this.#listed = undefined;
    return super.delete(key);
  }

  clear() {
    this.#used = 0;
    this.#listed = undefined;
    super.clear();
  }

  #sizeOf(key) {
    return this.has(key) ? key.length + this.get(key).length : 0;
  }
}

class Storage {
  get length() {
    return itemsOf(this).size;
  }

  key(index) {
    return itemsOf(this).keyAt(index) ?? null;
  }

  getItem(key) {
    return itemsOf(this).get(`${key}`) ?? null;
  }

  setItem(key, value) {
    expectArguments(arguments.length, 2, 'Storage', 'setItem');
    itemsOf(this).set(`${key}`, `${value}`);
  }

  removeItem(key) {
    itemsOf(this).delete(`${key}`);
  }

  clear() {
    itemsOf(this).clear();
  }
}

defineInterface(Storage);
showAs(Storage, (storage) => Object.fromEntries(itemsOf(storage)));

function makeStorage() {
  const items = new Items();
  const storage = dictionary(new Storage(), items);
  contents.set(storage, items);
  return storage;
}

module.exports = { Storage, localStorage: makeStorage(), sessionStorage: makeStorage() };
