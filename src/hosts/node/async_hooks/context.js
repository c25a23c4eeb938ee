'use strict';
// `AsyncLocalStorage` and `AsyncResource`. Every job carries the number of the context in which it was scheduled.

const { mark } = require('host:audit');
const { context, runtime, setContext } = require('host:core');
const { offer } = require('host:variables');
const { hide, lacking } = require('../../web/globals/platform.js');
const { checkType } = require('../errors/index.js');

/**
 * By context number: the store of each AsyncLocalStorage.
 * @type {Map<object, unknown>[]}
 */
const contexts = [new Map()];

/**
 * Those that have ever had a store.
 * @type {Set<AsyncLocalStorage>}
 */
const storages = new Set();

offer(() => {
  const label = (storage, index) => `[store${storages.size > 1 ? ` ${storage.name || index + 1}` : ''}]`;
  return Object.fromEntries([...storages].map((storage, index) => [label(storage, index), () => storage.getStore()]));
});

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{ defaultValue?: unknown, name?: string }} [options] */
  constructor(options = {}) {
    this.#defaultValue = options.defaultValue;
    this.#name = options.name ?? '';
  }

  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((callback, ...args) => callback(...args));
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const stores = contexts[context()];
    return stores.has(this) ? stores.get(this) : this.#defaultValue;
  }

  enterWith(store) {
    storages.add(this);
    mark?.('store entered', this, store);
    setContext(contexts.push(new Map(contexts[context()]).set(this, store)) - 1);
  }

  run(store, callback, ...args) {
    const outer = this.getStore();
    if (Object.is(outer, store)) return Reflect.apply(callback, null, args);
    this.enterWith(store);
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      this.enterWith(outer);
    }
  }

  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  disable() {
    contexts[context()].delete(this);
  }
}

let lastAsyncId = 1;

class AsyncResource {
  #context = context();
  #id = ++lastAsyncId;

  /** @param {string} type */
  constructor(type) {
    checkType(type, 'type', 'string');
  }

  static bind(callback, _type, thisArg) {
    return new AsyncResource('bound').bind(callback, thisArg);
  }

  runInAsyncScope(callback, thisArg, ...args) {
    const outer = context();
    setContext(this.#context);
    try {
      return Reflect.apply(callback, thisArg, args);
    } finally {
      setContext(outer);
    }
  }

  bind(callback, thisArg) {
    checkType(callback, 'fn', 'function');
    const resource = this;
    function bound(...args) {
      return resource.runInAsyncScope(callback, thisArg === undefined ? this : thisArg, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  asyncId() {
    return this.#id;
  }

  emitDestroy() {
    return this;
  }
}

if (runtime === 'node26') {
  hide(AsyncLocalStorage.prototype, 'withScope', function withScope(store) {
    const outer = this.getStore();
    const dispose = () => this.enterWith(outer);
    this.enterWith(store);
    return { dispose, [Symbol.dispose]: dispose };
  });
}
lacking(AsyncResource.prototype, 'asyncResource', 'triggerAsyncId');

module.exports = { AsyncLocalStorage, AsyncResource };
