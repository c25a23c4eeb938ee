'use strict';
// `node:assert`.

const { inspect, runningSource } = require('host:inspect');
const { hide } = require('../../web/globals/platform.js');
const { invalidArgType, isNode10 } = require('../errors/index.js');
const { deeplyEqual, looselyEqual } = require('../util/equality.js');

/** Stands for the error of a function that threw none. */
const NO_ERROR = Symbol('no error');

class AssertionError extends Error {
  /** @param {{ operator?: string, actual?: unknown, expected?: unknown, message?: unknown }} failure */
  constructor(failure) {
    super(require('./messages.js').messageFor(failure));
    const { actual, expected, operator, message } = failure;
    hide(this, 'name', isNode10 ? 'AssertionError [ERR_ASSERTION]' : 'AssertionError');
    hide(this, 'stack', String(this.stack).replace(/^\w*Error/, 'AssertionError [ERR_ASSERTION]'));
    Object.assign(this, {
      generatedMessage: message == null,
      code: 'ERR_ASSERTION',
      actual,
      expected,
      operator,
      diff: 'simple',
    });
  }

  toString() {
    return `AssertionError [ERR_ASSERTION]: ${this.message}`;
  }
}

/**
 * Throws the program's own error or message if it gave one, and else `fallback`.
 * @param {{ operator: string, actual?: unknown, expected?: unknown, message?: unknown }} failure
 * @param {string} [fallback]
 * @returns {never}
 */
function raise(failure, fallback) {
  if (failure.message instanceof Error) throw failure.message;
  const error = new AssertionError({ ...failure, message: failure.message ?? fallback });
  throw Object.assign(error, { generatedMessage: failure.message == null });
}

function ok(...args) {
  const [actual, message] = args;
  if (actual) return;
  const call = runningCall();
  const fallback = call ? `The expression evaluated to a falsy value:\n\n  ${call}\n` : undefined;
  raise(
    { operator: '==', actual, expected: true, message },
    args.length > 0 ? fallback : 'No value argument passed to `assert.ok()`',
  );
}

/** The first line of the call to `assert` or `ok` in the statement that is running. */
function runningCall() {
  const [line = ''] = /(?:\w+\.)*\b(?:assert|ok|strict)\(.*/.exec(runningSource() ?? '') ?? [];
  let depth = 0;
  for (const { 0: token, index } of line.matchAll(/(['"`])(?:\\.|.)*?\1|[()]/g)) {
    if (token === '(') depth++;
    if (token === ')' && --depth === 0) return line.slice(0, index + 1);
  }
  return line;
}

function comparison(operator, holds) {
  return (actual, expected, message) =>
    void (holds(actual, expected) || raise({ operator, actual, expected, message }));
}

function matching(operator, isWanted, complaint) {
  return (actual, expected, message) => {
    if (!(expected instanceof RegExp)) throw invalidArgType('regexp', 'an instance of RegExp', expected);
    const failure = { operator, actual, expected, message };
    if (typeof actual !== 'string') raise(failure, invalidArgType('string', 'of type string', actual).message);
    if (actual.search(expected) >= 0 !== isWanted) raise(failure, mismatch(complaint, expected, actual));
  };
}

function mismatch(complaint, pattern, input) {
  return `The input ${complaint} the regular expression ${pattern}. Input:\n\n${inspect(input)}\n`;
}

function errorOf(callback) {
  if (typeof callback !== 'function') throw invalidArgType('fn', 'of type function', callback);
  try {
    callback();
  } catch (error) {
    return error;
  }
  return NO_ERROR;
}

function onRejection(expect) {
  return (promise, ...rest) =>
    require('./rejections.js').judgeRejection(promise, NO_ERROR, (actual) => expect(actual, rest));
}

const nounOf = (operator) => (/reject/i.test(operator) ? 'rejection' : 'exception');
const ending = (message) => (message ? `: ${message}` : '.');

function expectError(operator, actual, ...rest) {
  const [expected, message] = typeof rest[0] === 'string' ? [undefined, rest[0]] : rest;
  if (actual === NO_ERROR) {
    const name = expected?.name ? ` (${expected.name})` : '';
    raise({ operator, expected, message: `Missing expected ${nounOf(operator)}${name}${ending(message)}` });
  }
  const objection = expected ? objectionTo(actual, expected) : undefined;
  if (objection) raise({ operator, actual, expected, message }, objection);
}

function expectNoError(operator, actual, ...rest) {
  if (actual === NO_ERROR) return;
  const [expected, message] = typeof rest[0] === 'string' ? [undefined, rest[0]] : rest;
  if (expected && objectionTo(actual, expected)) throw actual;
  const text = `Got unwanted ${nounOf(operator)}${ending(message)}\nActual message: "${actual?.message}"`;
  raise({ operator, actual, expected, message: text });
}

/** Why the error is not what a pattern, class, function or object describes, if it is not. */
function objectionTo(actual, expected) {
  if (expected instanceof RegExp) {
    return String(actual).search(expected) < 0 && mismatch('did not match', expected, String(actual));
  }
  if (typeof expected !== 'function') return objectionToProperties(actual, expected);
  if (expected.prototype && actual instanceof expected) return false;
  if (expected === Error || expected.prototype instanceof Error) {
    const received =
      actual instanceof Error
        ? `"${actual.constructor.name}"\n\nError message:\n\n${actual.message}`
        : `"${inspect(actual)}"`;
    return `The error is expected to be an instance of "${expected.name}". Received ${received}`;
  }
  const verdict = expected.call({}, actual);
  const name = expected.name ? `"${expected.name}" ` : '';
  const caught = actual instanceof Error ? `\n\nCaught error:\n\n${actual}` : '';
  return (
    verdict !== true &&
    `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`
  );
}

class Comparison {}

function objectionToProperties(actual, expected) {
  const [found, wanted] = [new Comparison(), new Comparison()];
  for (const key of [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])]) {
    if (key in Object(actual)) found[key] = actual[key];
    const isMatch =
      expected[key] instanceof RegExp && typeof found[key] === 'string' && found[key].search(expected[key]) >= 0;
    wanted[key] = isMatch ? found[key] : expected[key];
  }
  const failure = { operator: 'deepStrictEqual', actual: found, expected: wanted };
  return !deeplyEqual(found, wanted, { strict: true }) && require('./messages.js').messageFor(failure);
}

const methods = {
  AssertionError,
  ok,
  equal: comparison('==', looselyEqual),
  notEqual: comparison('!=', (a, b) => !looselyEqual(a, b)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  deepEqual: comparison('deepEqual', (a, b) => deeplyEqual(a, b, { strict: false })),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !deeplyEqual(a, b, { strict: false })),
  deepStrictEqual: comparison('deepStrictEqual', (a, b) => deeplyEqual(a, b, { strict: true })),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b) => !deeplyEqual(a, b, { strict: true })),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', (a, b) =>
    require('../util/equality.js').includesDeeply(a, b),
  ),
  match: matching('match', true, 'did not match'),
  doesNotMatch: matching('doesNotMatch', false, 'was expected to not match'),
  throws: (callback, ...rest) => expectError('throws', errorOf(callback), ...rest),
  doesNotThrow: (callback, ...rest) => expectNoError('doesNotThrow', errorOf(callback), ...rest),
  rejects: onRejection((actual, rest) => expectError('rejects', actual, ...rest)),
  doesNotReject: onRejection((actual, rest) => expectNoError('doesNotReject', actual, ...rest)),
  fail: (message) => raise({ operator: 'fail', message }, 'Failed'),

  ifError(actual) {
    if (actual == null) return;
    const text = typeof actual.message === 'string' ? actual.message || actual.constructor.name : inspect(actual);
    raise({ operator: 'ifError', actual, expected: null, message: `ifError got unwanted exception: ${text}` });
  },
};

const strict = Object.assign((...args) => ok(...args), methods, {
  equal: methods.strictEqual,
  notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
});

module.exports = Object.assign(ok, methods, { strict: Object.assign(strict, { strict }) });
