'use strict';
// What every web API needs in order to look as it does in the runtime at hand.

const { runtime, unsupported } = require('host:core');

const isBrowser = runtime === 'browser';
const INSPECT = Symbol.for('nodejs.util.inspect.custom');

/** The name of an HTTP header, or a part of a MIME type. */
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

/** Passed to a constructor that only the platform may call. */
const INTERNAL = Symbol('internal');

/**
 * Gives a class the tag and enumerable members of a web interface.
 * @param {Function} Class
 * @param {string[]} [shown] the properties that `console.log` lists
 */
function defineInterface(Class, shown) {
  const { prototype } = Class;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (name !== 'constructor') Object.defineProperty(prototype, name, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
  if (shown) showAs(Class, (object) => Object.fromEntries(shown.map((key) => [key, object[key]])));
}

/**
 * Makes `console.log` show an instance as its class name followed by `view(instance)`.
 * @param {Function} Class
 * @param {(instance: any) => object} view
 */
function showAs(Class, view) {
  hide(Class.prototype, INSPECT, function (depth, options, inspect) {
    const { name } = this.constructor;
    return depth < 0 ? `[${name}]` : `${name} ${inspect(view(this), { ...options, depth })}`;
  });
}

/**
 * Sets a property that is not enumerable.
 * @param {object} object
 * @param {PropertyKey} key
 * @param {unknown} value
 */
function hide(object, key, value) {
  Object.defineProperty(object, key, { value, writable: true, configurable: true, enumerable: false });
}

/**
 * Adds members that the real API has and ours lacks, so that calling one names it.
 * @template {object} T
 * @param {T} object
 * @param {string} owner the name by which the program knows the object
 * @param {string} names separated by white space
 * @returns {T}
 */
function lacking(object, owner, names) {
  for (const name of names.trim().split(/\s+/)) {
    object[name] = function () {
      unsupported(owner === 'globalThis' ? name : `${owner}.${name}`);
    };
  }
  return object;
}

/**
 * An error as each runtime words it.
 * @param {ErrorConstructor} Kind
 * @param {{ code?: string, node: string, browser: string }} wording
 */
function failure(Kind, { code, node, browser }) {
  if (isBrowser) return new Kind(browser);
  return code ? require('host:embedder').errors().coded(Kind, code, node) : new Kind(node);
}

/**
 * Chromium's opening for an error in a method, or in a constructor if there is no `method`.
 * @param {string} owner
 * @param {string} [method]
 */
function failedTo(owner, method) {
  return method ? `Failed to execute '${method}' on '${owner}':` : `Failed to construct '${owner}':`;
}

/** Chromium counts the arguments of a call. */
function expectArguments(count, needed, owner, method) {
  if (count >= needed || !isBrowser) return;
  const problem = `${needed} argument${needed === 1 ? '' : 's'} required, but only ${count} present.`;
  throw new TypeError(`${failedTo(owner, method)} ${problem}`);
}

/**
 * @param {unknown} key what the constructor was given
 * @param {string} name
 */
function refuseConstruction(key, name) {
  if (key === INTERNAL) return;
  const node = 'Illegal constructor';
  throw failure(TypeError, { code: 'ERR_ILLEGAL_CONSTRUCTOR', node, browser: `${failedTo(name)} ${node}` });
}

/**
 * A view of the bytes in a buffer, typed array or DataView.
 * @param {any} source
 * @returns {Uint8Array | undefined}
 */
function bytesOf(source) {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  const isBuffer = source instanceof ArrayBuffer || source instanceof SharedArrayBuffer;
  return isBuffer ? new Uint8Array(source) : undefined;
}

/** @param {Uint8Array[]} parts */
function concatBytes(parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

module.exports = {
  INSPECT,
  INTERNAL,
  TOKEN,
  bytesOf,
  concatBytes,
  defineInterface,
  expectArguments,
  failedTo,
  failure,
  hide,
  isBrowser,
  lacking,
  refuseConstruction,
  showAs,
};
