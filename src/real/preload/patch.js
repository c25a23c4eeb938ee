'use strict';

const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyDescriptors, defineProperties } = Object;

/**
 * Puts a wrapper in the place of a method. It keeps the method's name, length and other properties.
 * @param {any} owner
 * @param {PropertyKey} key
 * @param {(original: Function) => Function} wrap
 */
function patch(owner, key, wrap) {
  const original = owner[key];
  if (typeof original !== 'function') return;
  const wrapper = wrap(original);
  Object.setPrototypeOf(wrapper, Object.getPrototypeOf(original));
  const properties = getOwnPropertyDescriptors(original);
  delete properties.prototype;
  defineProperties(wrapper, properties);
  const enumerable = getOwnPropertyDescriptor(owner, key)?.enumerable ?? false;
  Reflect.defineProperty(owner, key, { value: wrapper, enumerable, writable: true, configurable: true });
}

/**
 * Shows `listen` what a getter returns, each time that it is read.
 * @param {object} owner
 * @param {string} key
 * @param {(value: any) => void} listen
 */
function watchGetter(owner, key, listen) {
  const read = getOwnPropertyDescriptor(owner, key)?.get;
  if (!read) return;
  defineProperty(owner, key, {
    get() {
      const value = read.call(this);
      listen(value);
      return value;
    },
  });
}

/**
 * A property's value, if reading it runs none of the program's code.
 * @param {object} object
 * @param {string} key
 */
function peek(object, key) {
  return getOwnPropertyDescriptor(object, key)?.value;
}

/** The program's global object, as against the recorder's. */
const programGlobal = require('node:vm').runInThisContext('globalThis');

module.exports = { patch, peek, programGlobal, watchGetter };
