'use strict';
// `localStorage` and `sessionStorage`, in memory: each run starts with them empty.

const { defineInterface, showAs } = require('../web/platform.js');
const { dictionary } = require('./dictionary.js');

/** @type {WeakMap<object, Map<string, string>>} */
const contents = new WeakMap();

const itemsOf = (storage) => /** @type {Map<string, string>} */ (contents.get(storage));

class Storage {
  get length() {
    return itemsOf(this).size;
  }

  key(index) {
    return [...itemsOf(this).keys()][index] ?? null;
  }

  getItem(key) {
    return itemsOf(this).get(`${key}`) ?? null;
  }

  setItem(key, value) {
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
  const items = new Map();
  const storage = dictionary(new Storage(), items);
  contents.set(storage, items);
  return storage;
}

module.exports = { localStorage: makeStorage(), sessionStorage: makeStorage() };
