'use strict';

const { TOKEN, defineInterface, failedTo, failure, showAs } = require('../globals/platform.js');

/** The fields in the order and the case in which they were given. @type {(headers: Headers) => Record<string, string>} */
let asWritten;

/** Those of the responses that `fetch` has brought. */
const immutable = new WeakSet();

class Headers {
  /**
   * By lower-case name. `name` is as it was first written.
   * @type {Map<string, { name: string, values: string[] }>}
   */
  #fields = new Map();

  static {
    asWritten = (headers) => {
      const fields = [...headers.#fields.values()];
      return Object.fromEntries(fields.map(({ name, values }) => [name, values.join(', ')]));
    };
    showAs(Headers, asWritten);
  }

  /** @param {any} [init] */
  constructor(init = {}) {
    for (const [name, value] of Symbol.iterator in init ? init : Object.entries(init)) this.#add(name, value);
  }

  append(name, value) {
    expectMutable(this, 'append');
    this.#add(name, value, 'append');
  }

  set(name, value) {
    expectMutable(this, 'set');
    this.#fields.set(keyOf(name, 'set'), { name: `${name}`, values: [`${value}`.trim()] });
  }

  get(name) {
    return this.#fields.get(keyOf(name, 'get'))?.values.join(', ') ?? null;
  }

  getSetCookie() {
    return [...(this.#fields.get('set-cookie')?.values ?? [])];
  }

  has(name) {
    return this.#fields.has(keyOf(name, 'has'));
  }

  delete(name) {
    expectMutable(this, 'delete');
    this.#fields.delete(keyOf(name, 'delete'));
  }

  *entries() {
    for (const key of [...this.#fields.keys()].sort()) {
      const values = key === 'set-cookie' ? this.getSetCookie() : [this.get(key)];
      for (const value of values) if (value !== null) yield [key, value];
    }
  }

  *keys() {
    for (const [name] of this.entries()) yield name;
  }

  *values() {
    for (const [, value] of this.entries()) yield value;
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  forEach(callback, thisArg = undefined) {
    for (const [name, value] of this.entries()) callback.call(thisArg, value, name, this);
  }

  /** @param {string} [method] */
  #add(name, value, method) {
    const key = keyOf(name, method);
    const field = this.#fields.get(key) ?? { name: `${name}`, values: [] };
    field.values.push(`${value}`.trim());
    this.#fields.set(key, field);
  }
}

defineInterface(Headers);

function expectMutable(headers, method) {
  if (!immutable.has(headers)) return;
  throw failure(TypeError, { node: 'immutable', browser: `${failedTo('Headers', method)} Headers are immutable` });
}

function keyOf(name, method) {
  if (TOKEN.test(name)) return `${name}`.toLowerCase();
  throw failure(TypeError, {
    node: `Headers.${method ?? 'append'}: "${name}" is an invalid header name.`,
    browser: `${failedTo('Headers', method)} Invalid name`,
  });
}

module.exports = { asWritten, Headers, immutable };
