'use strict';
// The common part of vitest's `assert`, which is chai's.

const { unsupported } = require('host:core');
const { matchers } = require('./matchers.js');

/**
 * The matcher that each one comes down to, how many values it takes, and any that it implies.
 * @type {Record<string, [string, number, ...unknown[]]>}
 */
const AS_MATCHERS = {
  deepEqual: ['toEqual', 1],
  deepStrictEqual: ['toEqual', 1],
  instanceOf: ['toBeInstanceOf', 1],
  isAbove: ['toBeGreaterThan', 1],
  isAtLeast: ['toBeGreaterThanOrEqual', 1],
  isAtMost: ['toBeLessThanOrEqual', 1],
  isBelow: ['toBeLessThan', 1],
  isDefined: ['toBeDefined', 0],
  isFalse: ['toBe', 0, false],
  isNull: ['toBeNull', 0],
  isOk: ['toBeTruthy', 0],
  isTrue: ['toBe', 0, true],
  isUndefined: ['toBeUndefined', 0],
  lengthOf: ['toHaveLength', 1],
  match: ['toMatch', 1],
  ok: ['toBeTruthy', 0],
};

function assert(holds, message = 'the assertion does not hold') {
  if (!holds) throw Object.assign(new Error(message), { name: 'AssertionError' });
}

// eslint-disable-next-line eqeqeq -- chai's `equal` is loose
const isAlike = (a, b) => a == b;

const methods = {
  equal: (actual, expected, message) => assert(isAlike(actual, expected), message),
  notEqual: (actual, expected, message) => assert(!isAlike(actual, expected), message),
  strictEqual: (actual, expected, message) => assert(actual === expected, message),
  notStrictEqual: (actual, expected, message) => assert(actual !== expected, message),
  fail: (message) => assert(false, message),
};
for (const [name, [matcher, count, ...implied]] of Object.entries(AS_MATCHERS)) {
  methods[name] = (actual, ...rest) =>
    assert(matchers[matcher](actual, ...rest.slice(0, count), ...implied), rest[count]);
}

const refusing = (name) => () => unsupported(`vitest's assert.${name}`);

exports.assert = new Proxy(assert, {
  get: (_, name) => methods[name] ?? (name in assert || typeof name === 'symbol' ? assert[name] : refusing(name)),
});
