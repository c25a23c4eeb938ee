'use strict';
// Node's errors: ordinary ones with a `code`, and the argument checks that throw them.

const { runtime } = require('host:core');
const { inspect } = require('host:inspect');
const { hide } = require('../../web/globals/platform.js');

const isNode10 = runtime === 'node10';

/**
 * @param {ErrorConstructor} Kind
 * @param {string} code
 * @param {string} message
 * @returns {Error & Record<string, any>}
 */
function coded(Kind, code, message) {
  const error = new Kind(message);
  const label = `${Kind.name} [${code}]`;
  hide(error, 'stack', String(error.stack).replace(Kind.name, label));
  if (isNode10) {
    hide(error, 'name', label);
    hide(error, 'code', code);
    return error;
  }
  hide(error, 'toString', () => `${error.name} [${code}]: ${error.message}`);
  return Object.assign(error, { code });
}

/**
 * @param {string} name an argument, or `options.key`
 * @param {string} expected such as `of type string` or `an instance of Buffer`
 * @param {unknown} actual
 */
function invalidArgType(name, expected, actual) {
  const subject = `"${name}" ${name.includes('.') ? 'property' : 'argument'}`;
  const received = isNode10 ? `type ${typeof actual}` : describe(actual);
  const demand = expected.startsWith('not ')
    ? `not be ${expected.slice('not '.length)}`
    : `be ${isNode10 ? inNode10sWords(expected) : expected}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', `The ${subject} must ${demand}. Received ${received}`);
}

/** It lists types and classes alike. */
function inNode10sWords(expected) {
  const kinds = expected.replace(/(one )?of type |an instance of /g, '').split(/,? or |, /);
  if (kinds.length === 1) return `of type ${kinds[0]}`;
  return `one of type ${kinds.slice(0, -1).join(', ')}${kinds.length > 2 ? ',' : ''} or ${kinds.at(-1)}`;
}

/**
 * @param {string} name
 * @param {unknown} actual
 */
function invalidArgValue(name, actual, reason = 'is invalid') {
  const kind = name.includes('.') ? 'property' : 'argument';
  return coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The ${kind} '${name}' ${reason}. Received ${inspect(actual)}`);
}

/**
 * @param {string} name
 * @param {string} range such as `>= 0`
 * @param {unknown} actual
 */
function outOfRange(name, range, actual) {
  const received = inspect(actual, { numericSeparator: Math.abs(Number(actual)) > 2 ** 32 });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return coded(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** What a Node API rejects with when its signal aborts. The signal's reason is its `cause`. */
class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';

  /** @param {{ reason?: unknown }} [signal] */
  constructor(signal = undefined) {
    super('The operation was aborted', signal && { cause: signal.reason });
    hide(this, 'stack', String(this.stack).replace(/^Error/, 'AbortError'));
  }
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {'string' | 'number' | 'boolean' | 'function' | 'object'} type
 */
function checkType(value, name, type) {
  if (typeof value === type && value !== null) return;
  throw invalidArgType(name, `of type ${isNode10 && type === 'function' ? 'Function' : type}`, value);
}

/** @param {unknown} callback the one that an asynchronous call ends with */
function checkCallback(callback, name = 'callback') {
  if (isNode10 && typeof callback !== 'function')
    throw coded(TypeError, 'ERR_INVALID_CALLBACK', 'Callback must be a function');
  checkType(callback, name, 'function');
}

/**
 * @param {any} value
 * @param {string} name
 */
function checkInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  checkType(value, name, 'number');
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

/** @param {unknown} signal */
function checkSignal(signal, name = 'options.signal') {
  if (signal !== undefined && !('aborted' in Object(signal))) {
    throw invalidArgType(name, 'an instance of AbortSignal', signal);
  }
}

/** @param {any} options may be left out, as may its `signal` */
function checkOptions(options) {
  if (options == null) return;
  checkType(options, 'options', 'object');
  checkSignal(options.signal ?? undefined);
}

/**
 * A value as Node's messages name it after "Received".
 * @param {any} value
 */
function describe(value) {
  if (value == null) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : inspect(value, { depth: -1 });
  }
  const shown = typeof value === 'string' && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type ${typeof value} (${inspect(shown)})`;
}

module.exports = {
  AbortError,
  checkCallback,
  checkInteger,
  checkOptions,
  checkSignal,
  checkType,
  coded,
  describe,
  invalidArgType,
  invalidArgValue,
  isNode10,
  outOfRange,
};
