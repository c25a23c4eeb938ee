'use strict';
// Each matcher says whether what was received is as expected.

const { isMockFunction } = require('../mocks/functions.js');
const { comparesWholeErrors, equals, isAsymmetric, keysOf } = require('./equality.js');

const isClose = (actual, expected, digits = 2) =>
  actual === expected || Math.abs(actual - expected) < 10 ** -digits / 2;

const matchesText = (text, pattern) =>
  typeof pattern === 'string' ? text.includes(pattern) : text.search(pattern) >= 0;

/** A matcher that is used on the wrong kind of value fails, even after `.not`. */
function need(isRight, what) {
  if (!isRight) throw new TypeError(`the received value must be ${what}`);
}

const ordering = (holds) => (actual, expected) => {
  need(typeof actual === 'number' || typeof actual === 'bigint', 'a number');
  return holds(actual, expected);
};

/** @type {Record<string, (actual: any, ...expected: any[]) => boolean>} */
const OF_VALUES = {
  toBe: Object.is,
  toEqual: (actual, expected) => equals(actual, expected),
  toStrictEqual: (actual, expected) => equals(actual, expected, 'strict'),
  toMatchObject: (actual, expected) => equals(actual, expected, 'subset'),
  toBeDefined: (actual) => actual !== undefined,
  toBeUndefined: (actual) => actual === undefined,
  toBeNull: (actual) => actual === null,
  toBeNaN: (actual) => Number.isNaN(actual),
  toBeTruthy: (actual) => Boolean(actual),
  toBeFalsy: (actual) => !actual,
  toBeInstanceOf: (actual, Class) => actual instanceof Class,
  toBeTypeOf: (actual, type) => typeof actual === type,
  toBeOneOf: (actual, choices) => choices.some((choice) => equals(actual, choice)),
  toSatisfy: (actual, holds) => Boolean(holds(actual)),
  toBeGreaterThan: ordering((a, b) => a > b),
  toBeGreaterThanOrEqual: ordering((a, b) => a >= b),
  toBeLessThan: ordering((a, b) => a < b),
  toBeLessThanOrEqual: ordering((a, b) => a <= b),
  toBeCloseTo: isClose,
  toContain: (actual, item) => (typeof actual === 'string' ? actual : [...actual]).includes(item),
  toContainEqual: (actual, item) => [...actual].some((each) => equals(each, item)),
  toMatch(actual, pattern) {
    need(typeof actual === 'string', 'a string');
    return matchesText(actual, pattern);
  },
  toHaveLength(actual, length) {
    need(typeof actual?.length === 'number', 'something with a length');
    return actual.length === length;
  },
  toHaveProperty(actual, path, ...expected) {
    need(actual !== undefined && actual !== null, 'neither null nor undefined');
    let value = actual;
    for (const key of Array.isArray(path) ? path : path in Object(actual) ? [path] : path.match(/[^.[\]]+/g)) {
      if (value === undefined || value === null || !(key in Object(value))) return false;
      value = value[key];
    }
    return expected.length === 0 || equals(value, expected[0]);
  },
  toThrow(action, expected) {
    need(typeof action === 'function', 'a function');
    try {
      action();
      return false;
    } catch (error) {
      return isErrorLike(error, expected);
    }
  },
};

function isErrorLike(error, expected) {
  const message = typeof error?.message === 'string' ? error.message : String(error);
  if (expected === undefined) return true;
  if (typeof expected === 'function') return error instanceof expected;
  if (typeof expected === 'string' || expected instanceof RegExp) return matchesText(message, expected);
  return isAsymmetric(expected) || comparesWholeErrors ? equals(error, expected) : message === expected.message;
}

const isCall = (call, values) => call !== undefined && equals(call, values);

/** The matchers on what a mock gave, which `list` has and `type` marks. */
function ofOutcomes(verb, list, type) {
  const gave = (outcome, value) => outcome?.type === type && equals(outcome.value, value);
  const count = (record) => record[list].filter((outcome) => outcome.type === type).length;
  return {
    [`toHave${verb}`]: (record) => count(record) > 0,
    [`toHave${verb}Times`]: (record, times) => count(record) === times,
    [`toHave${verb}With`]: (record, value) => record[list].some((outcome) => gave(outcome, value)),
    [`toHaveLast${verb}With`]: (record, value) => gave(record[list].at(-1), value),
    [`toHaveNth${verb}With`]: (record, nth, value) => gave(record[list][nth - 1], value),
  };
}

/** @type {Record<string, (record: any, ...expected: any[]) => boolean>} */
const OF_MOCKS = {
  toHaveBeenCalled: ({ calls }) => calls.length > 0,
  toHaveBeenCalledOnce: ({ calls }) => calls.length === 1,
  toHaveBeenCalledTimes: ({ calls }, times) => calls.length === times,
  toHaveBeenCalledWith: ({ calls }, ...values) => calls.some((call) => isCall(call, values)),
  toHaveBeenCalledExactlyOnceWith: ({ calls }, ...values) => calls.length === 1 && isCall(calls[0], values),
  toHaveBeenLastCalledWith: ({ calls }, ...values) => isCall(calls.at(-1), values),
  toHaveBeenNthCalledWith: ({ calls }, nth, ...values) => isCall(calls[nth - 1], values),
  toHaveBeenCalledBefore: (record, other) =>
    record.invocationCallOrder[0] < (other.mock.invocationCallOrder[0] ?? Infinity),
  toHaveBeenCalledAfter: (record, other) => record.invocationCallOrder[0] > other.mock.invocationCallOrder[0],
  ...ofOutcomes('Returned', 'results', 'return'),
  ...ofOutcomes('Resolved', 'settledResults', 'fulfilled'),
};

const matchers = { ...OF_VALUES };
for (const [name, matcher] of Object.entries(OF_MOCKS)) {
  matchers[name] = (mock, ...expected) => {
    need(isMockFunction(mock), 'a mock or a spy');
    return matcher(mock.mock, ...expected);
  };
}

/** The older names. jest 30 has dropped them, but they are in most tests that people paste. */
const ALIASES = {
  toThrowError: 'toThrow',
  toBeCalled: 'toHaveBeenCalled',
  toBeCalledTimes: 'toHaveBeenCalledTimes',
  toBeCalledWith: 'toHaveBeenCalledWith',
  lastCalledWith: 'toHaveBeenLastCalledWith',
  nthCalledWith: 'toHaveBeenNthCalledWith',
  toReturn: 'toHaveReturned',
  toReturnWith: 'toHaveReturnedWith',
};
for (const [alias, name] of Object.entries(ALIASES)) matchers[alias] = matchers[name];

/** @type {Record<string, (actual: any, ...expected: any[]) => boolean>} Such as `expect.any(Number)`. */
const asymmetric = {
  anything: (actual) => actual !== undefined && actual !== null,
  any: (actual, Class) =>
    Class === Object
      ? typeof actual === 'object'
      : actual !== undefined && actual !== null && Object(actual) instanceof Class,
  closeTo: (actual, expected, digits) => typeof actual === 'number' && isClose(actual, expected, digits),
  stringContaining: (actual, part) => typeof actual === 'string' && actual.includes(part),
  stringMatching: (actual, pattern) => typeof actual === 'string' && actual.search(pattern) >= 0,
  arrayContaining: (actual, items) =>
    Array.isArray(actual) && items.every((item) => OF_VALUES.toContainEqual(actual, item)),
  arrayOf: (actual, item) => Array.isArray(actual) && actual.every((each) => equals(each, item)),
  objectContaining: (actual, part) =>
    Object(actual) === actual && keysOf(part).every((key) => key in actual && equals(actual[key], part[key])),
};

module.exports = { asymmetric, matchers };
