'use strict';
// Deep comparison, for `assert` and `util.isDeepStrictEqual`.

const { className } = require('host:inspect');
const { bytesOf } = require('../../web/globals/platform.js');

const isObject = (value) => typeof value === 'object' && value !== null;

/** `==`, except that NaN equals itself. */
function looselyEqual(a, b) {
  // eslint-disable-next-line eqeqeq -- this is the comparison that `assert.equal` is defined by
  return a == b || Object.is(a, b);
}

/**
 * @param {unknown} a
 * @param {unknown} b
 * @param {{ strict: boolean }} options
 */
function deeplyEqual(a, b, { strict }) {
  return new Comparison(strict).equal(a, b);
}

/** Whether `whole` has all that `part` has. In a list, it must come in the same order. */
function includesDeeply(whole, part, open = new Set()) {
  if (!isObject(whole) || !isObject(part) || kindOf(whole) !== kindOf(part)) return Object.is(whole, part);
  if (open.has(part)) return true;
  const includes = (a, b) => includesDeeply(a, b, new Set(open).add(part));
  if (Array.isArray(part) || ArrayBuffer.isView(part) || part instanceof Set || part instanceof Map) {
    const left = [...whole];
    return [.../** @type {any} */ (part)].every((item) => {
      const index = left.findIndex((each) => includes(each, item));
      return index >= 0 && ('size' in part ? left.splice(index, 1) : left.splice(0, index + 1));
    });
  }
  if (!['Object', 'Error'].includes(kindOf(part))) return deeplyEqual(whole, part, { strict: true });
  const keys = [...Object.keys(part), ...(part instanceof Error ? ['name', 'message'].filter((key) => part[key]) : [])];
  return keys.every((key) => key in whole && includes(whole[key], part[key]));
}

class Comparison {
  /** The objects that are being compared. As in Node, cycles are equal if they close together. */
  #open = new Set();

  constructor(strict) {
    this.strict = strict;
  }

  equal(a, b) {
    if (!isObject(a) || !isObject(b)) {
      return this.strict ? Object.is(a, b) : !isObject(a) && !isObject(b) && looselyEqual(a, b);
    }
    if (a === b) return true;
    if (this.#open.has(a) || this.#open.has(b)) return this.#open.has(a) && this.#open.has(b);
    const kind = kindOf(a);
    if (kind !== kindOf(b) || a[Symbol.toStringTag] !== b[Symbol.toStringTag]) return false;
    if (this.strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    this.#open.add(a).add(b);
    const isEqual = this.#contentsEqual(kind, a, b) && this.#propertiesEqual(a, b);
    this.#open.delete(a);
    this.#open.delete(b);
    return isEqual;
  }

  #contentsEqual(kind, a, b) {
    switch (kind) {
      case 'Array':
        return a.length === b.length;
      case 'Map':
      case 'Set':
        return a.size === b.size && this.#membersEqual(a, b);
      case 'Error':
        return ['name', 'message', 'cause', 'errors'].every((key) => this.equal(a[key], b[key]));
      case 'RegExp':
        return String(a) === String(b) && a.lastIndex === b.lastIndex;
      case 'Date':
      case 'Number':
      case 'String':
      case 'Boolean':
      case 'BigInt':
      case 'Symbol':
        return Object.is(a.valueOf(), b.valueOf());
      case 'Promise':
      case 'WeakMap':
      case 'WeakSet':
        return false;
      case 'ArrayBuffer':
      case 'SharedArrayBuffer':
      case 'DataView':
        return bytesOf(a)?.toHex() === bytesOf(b)?.toHex();
      default:
        return a[Symbol.toStringTag] !== 'URL' || a.href === b.href;
    }
  }

  /** An entry is looked up by its key, and searched for only if that finds no equal. */
  #membersEqual(a, b) {
    const unmatched = new Map(b.entries());
    const strays = [...a.entries()].filter(
      ([key, value]) => !(unmatched.has(key) && this.equal(value, unmatched.get(key)) && unmatched.delete(key)),
    );
    return strays.every((entry) => {
      const match = unmatched.entries().find((candidate) => this.equal(entry, candidate));
      return match !== undefined && unmatched.delete(match[0]);
    });
  }

  #propertiesEqual(a, b) {
    const [keys, otherKeys] = [this.#keys(a), new Set(this.#keys(b))];
    return keys.length === otherKeys.size && keys.every((key) => otherKeys.has(key) && this.equal(a[key], b[key]));
  }

  #keys(object) {
    const isListed = (symbol) => this.strict && Object.prototype.propertyIsEnumerable.call(object, symbol);
    return [...Object.keys(object), ...Object.getOwnPropertySymbols(object).filter(isListed)];
  }
}

function kindOf(object) {
  if (Array.isArray(object)) return 'Array';
  return className(object) === 'Proxy' ? 'Object' : className(object);
}

module.exports = { deeplyEqual, includesDeeply, looselyEqual };
