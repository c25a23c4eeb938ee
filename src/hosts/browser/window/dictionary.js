'use strict';

/**
 * @typedef {object} Entries
 * @property {() => Iterable<string>} keys
 * @property {(key: string) => string | undefined} get
 * @property {(key: string, value: string) => unknown} set
 * @property {(key: string) => unknown} delete
 */

/**
 * Lets strings that are kept elsewhere be used as properties of `base`, behind its own members.
 * @param {any} base
 * @param {Entries} entries
 */
function dictionary(base, entries) {
  /** @type {(key: string | symbol) => key is string} */
  const isEntry = (key) => typeof key === 'string' && !(key in base);
  return new Proxy(base, {
    get: (_, key, receiver) => (isEntry(key) ? entries.get(key) : Reflect.get(base, key, receiver)),
    has: (_, key) => (isEntry(key) ? entries.get(key) !== undefined : key in base),
    ownKeys: () => [...entries.keys()],
    set(_, key, value, receiver) {
      if (!isEntry(key)) return Reflect.set(base, key, value, receiver);
      entries.set(key, `${value}`);
      return true;
    },
    deleteProperty(_, key) {
      if (isEntry(key)) entries.delete(key);
      return true;
    },
    getOwnPropertyDescriptor(_, key) {
      const value = isEntry(key) ? entries.get(key) : undefined;
      return value === undefined ? undefined : { value, writable: true, enumerable: true, configurable: true };
    },
  });
}

module.exports = { dictionary };
