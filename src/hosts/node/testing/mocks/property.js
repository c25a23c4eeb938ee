'use strict';
// What `mock.property` of node:test gives as its `mock`.

const { invalidArgValue } = require('../../errors/index.js');

class MockPropertyContext {
  /** @type {{ type: 'get' | 'set', value: unknown }[]} */
  accesses = [];
  /** @type {Map<number, unknown>} By the number of the access. */
  #once = new Map();
  #value;

  constructor(object, key, ...given) {
    const original = Object.getOwnPropertyDescriptor(object, key);
    if (!original) throw invalidArgValue('propertyName', key, 'is not a property of the object');
    this.#value = given.length > 0 ? given[0] : object[key];
    this.restore = () => void Object.defineProperty(object, key, original);
    const get = () => this.#access('get', this.#value);
    Object.defineProperty(object, key, { get, set: this.mockImplementation.bind(this) });
  }

  accessCount() {
    return this.accesses.length;
  }

  resetAccesses() {
    this.accesses = [];
  }

  mockImplementation(value) {
    this.#value = this.#access('set', value);
  }

  mockImplementationOnce(value, onAccess = this.accesses.length) {
    this.#once.set(onAccess, value);
  }

  #access(type, usual) {
    const number = this.accesses.length;
    const value = this.#once.has(number) ? this.#once.get(number) : usual;
    this.#once.delete(number);
    this.accesses.push({ type, value });
    return value;
  }
}

module.exports = { MockPropertyContext };
