'use strict';
// Equality as `expect` has it, which differs from `node:assert`'s in what it overlooks.

const { className } = require('host:inspect');

/** @typedef {'loose' | 'strict' | 'subset'} Mode for `toEqual`, `toStrictEqual` and `toMatchObject` */

/** jest looks only at an error's message. */
const comparesWholeErrors = require('host:testing').isVitest;

const isObject = (value) => typeof value === 'object' && value !== null;
const isAsymmetric = (value) => typeof value?.asymmetricMatch === 'function';
const tagOf = (value) => Object.prototype.toString.call(value);

/**
 * @param {any} actual
 * @param {any} expected
 * @param {Mode} [mode]
 * @param {[object, object][]} [open] the pairs that are being compared; meeting one again is a cycle
 * @returns {boolean}
 */
function equals(actual, expected, mode = 'loose', open = []) {
  if (isAsymmetric(expected) !== isAsymmetric(actual)) {
    return isAsymmetric(expected) ? expected.asymmetricMatch(actual) : actual.asymmetricMatch(expected);
  }
  if (!isObject(actual) || !isObject(expected) || actual === expected) return Object.is(actual, expected);
  if (open.some(([a, b]) => a === actual && b === expected)) return true;
  const inner = [...open, /** @type {[object, object]} */ ([actual, expected])];
  const same = (a, b) => equals(a, b, mode, inner);

  if (mode === 'subset' && tagOf(expected) === '[object Object]') {
    return keysOf(expected).every((key) => key in actual && same(actual[key], expected[key]));
  }
  if (tagOf(actual) !== tagOf(expected)) return false;
  if (mode === 'strict' && Object.getPrototypeOf(actual) !== Object.getPrototypeOf(expected)) return false;
  if (actual instanceof Error) {
    if (actual.message !== expected.message) return false;
    if (!comparesWholeErrors) return true;
    if (actual.name !== expected.name || (expected.cause !== undefined && !same(actual.cause, expected.cause)))
      return false;
  }
  if (['Date', 'Number', 'String', 'Boolean'].includes(className(actual)))
    return Object.is(actual.valueOf(), expected.valueOf());
  if (actual instanceof RegExp || tagOf(actual) === '[object URL]') return String(actual) === String(expected);
  if (actual instanceof ArrayBuffer) return same(new Uint8Array(actual), new Uint8Array(expected));
  if (actual instanceof Set || actual instanceof Map) return haveSameMembers([...actual], [...expected], same);
  if (Array.isArray(actual)) {
    if (actual.length !== expected.length) return false;
  } else if (Symbol.iterator in actual && Symbol.iterator in expected) {
    return same([...actual], [...expected]);
  }
  const counted = (object) => keysOf(object).filter((key) => mode === 'strict' || object[key] !== undefined);
  const keys = new Set([...counted(actual), ...counted(expected)]);
  if (mode === 'strict' && (keys.size !== keysOf(actual).length || keys.size !== keysOf(expected).length)) return false;
  return keys.values().every((key) => same(actual[key], expected[key]));
}

function keysOf(object) {
  return Reflect.ownKeys(object).filter((key) => Object.prototype.propertyIsEnumerable.call(object, key));
}

function haveSameMembers(actual, expected, same) {
  if (actual.length !== expected.length) return false;
  return actual.every((member) => {
    const index = expected.findIndex((other) => same(member, other));
    return index >= 0 && expected.splice(index, 1);
  });
}

module.exports = { comparesWholeErrors, equals, isAsymmetric, keysOf };
