'use strict';
// The structured clone algorithm, for `structuredClone` and for messages.

const { work } = require('host:core');
const { className } = require('host:inspect');
const { failedTo, failure, hide, isBrowser } = require('../globals/platform.js');

/** `() => copy`: a platform object that has this method can be cloned. */
const CLONE = Symbol('clone');
/** `() => moved`: one that has this can be listed in `transfer`, and cannot be cloned. */
const TRANSFER = Symbol('transfer');

/** However little there is to copy. */
const CALL_MS = 0.0008;

const ERRORS = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/**
 * @param {unknown} value
 * @param {{ transfer?: Iterable<any> }} [options]
 */
function structuredClone(value, options = undefined) {
  const caller = failedTo('Window', 'structuredClone');
  if (options != null && Object(options) !== options) {
    throw failure(TypeError, {
      code: 'ERR_INVALID_ARG_TYPE',
      node: "Failed to execute 'structuredClone': Options cannot be converted to a dictionary",
      browser: `${caller} The provided value is not of type 'StructuredSerializeOptions'.`,
    });
  }
  work('structuredClone()', CALL_MS);
  if (arguments.length > 0) return clone(value, [...(options?.transfer ?? [])], caller).value;
  throw failure(TypeError, {
    code: 'ERR_MISSING_ARGS',
    node: 'The "The value argument must be specified" argument must be specified',
    browser: `${caller} 1 argument required, but only 0 present.`,
  });
}

/**
 * @param {unknown} value
 * @param {any[]} transfer
 * @param {string} caller how Chromium begins an error of this call (see `failedTo`)
 * @returns {{ value: any, transferred: any[] }} `transferred` is what `transfer` became
 */
function clone(value, transfer, caller) {
  const cloner = new Cloner(caller);
  const transferred = transfer.map((item, index) => cloner.reserve(item, index));
  const copy = cloner.copy(value);
  for (const item of transfer) if (item instanceof ArrayBuffer) item.transfer(0);
  return { value: copy, transferred };
}

class Cloner {
  #copies = new Map();
  #caller;

  /** @param {string} caller */
  constructor(caller) {
    this.#caller = caller;
  }

  /** A buffer is copied now and detached later, so that a failed clone leaves it whole. */
  reserve(item, index) {
    if (this.#copies.has(item)) throw this.#refusal('Transfer list contains duplicate ArrayBuffer');
    if (item instanceof ArrayBuffer) return this.copy(item);
    if (!item?.[TRANSFER]) {
      const inBrowser = `Value at index ${index} does not have a transferable type.`;
      throw this.#refusal(
        isBrowser ? inBrowser : `Found invalid ${Object(item) === item ? 'object' : 'value'} in transferList.`,
      );
    }
    return this.#keep(item, item[TRANSFER]());
  }

  copy(value) {
    if (typeof value === 'symbol' || typeof value === 'function') {
      throw this.#refusal(`${String(value)} could not be cloned.`);
    }
    if (typeof value !== 'object' || value === null) return value;
    return this.#copies.get(value) ?? this.#copyObject(value);
  }

  #copyObject(value) {
    const kind = className(value);
    switch (kind) {
      case 'Object':
        return this.#copyOrdinary(value);
      case 'Array':
        return this.#copyProperties(value, new Array(value.length));
      case 'Map': {
        const map = this.#keep(value, new Map());
        for (const [key, item] of [...value]) map.set(this.copy(key), this.copy(item));
        return map;
      }
      case 'Set': {
        const set = this.#keep(value, new Set());
        for (const item of [...value]) set.add(this.copy(item));
        return set;
      }
      case 'Error':
        return this.#copyError(value);
      case 'Date':
        return this.#keep(value, new Date(value.getTime()));
      case 'RegExp':
        return this.#keep(value, new RegExp(value.source, value.flags));
      case 'Number':
      case 'String':
      case 'Boolean':
      case 'BigInt':
        return this.#keep(value, Object(value.valueOf()));
      case 'SharedArrayBuffer':
        return value;
      case 'ArrayBuffer':
        if (value.detached) throw this.#refusal('An ArrayBuffer is detached and could not be cloned.');
        return this.#keep(value, value.slice(0));
    }
    if (!ArrayBuffer.isView(value)) {
      throw this.#refusal(`#<${kind === 'Proxy' ? 'Object' : kind}> could not be cloned.`);
    }
    const length = 'length' in value ? value.length : value.byteLength;
    return this.#keep(value, new globalThis[kind](this.copy(value.buffer), value.byteOffset, length));
  }

  #copyOrdinary(value) {
    if (value[CLONE]) return this.#keep(value, value[CLONE]());
    const tag = value[Symbol.toStringTag];
    if (value[TRANSFER] && !isBrowser) {
      throw this.#refusal('Object that needs transfer was found in message but not listed in transferList');
    }
    const isPlatformObject = typeof tag === 'string' && typeof globalThis[tag] === 'function';
    if (tag === 'MessagePort') throw this.#refusal('A MessagePort could not be cloned because it was not transferred.');
    if (value === globalThis && isBrowser) throw this.#refusal('#<Window> could not be cloned.');
    if (isPlatformObject && isBrowser) throw this.#refusal(`${tag} object could not be cloned.`);
    if (isPlatformObject && tag.startsWith('URL')) throw this.#refusal('Cannot clone object of unsupported type.');
    return this.#copyProperties(value, {});
  }

  #copyProperties(from, to) {
    this.#keep(from, to);
    for (const key of Object.keys(from)) {
      const value = this.copy(from[key]);
      Object.defineProperty(to, key, { value, writable: true, enumerable: true, configurable: true });
    }
    return to;
  }

  #copyError(error) {
    if (error[Symbol.toStringTag] === 'DOMException') {
      const { DOMException } = require('../dom_exception/index.js');
      return this.#keep(error, new DOMException(error.message, error.name));
    }
    const Kind = Object.hasOwn(ERRORS, error.name) ? ERRORS[error.name] : Error;
    const copy = this.#keep(error, new Kind(Object.hasOwn(error, 'message') ? error.message : undefined));
    hide(copy, 'stack', error.stack);
    if (Object.hasOwn(error, 'cause')) hide(copy, 'cause', this.copy(error.cause));
    return copy;
  }

  #keep(original, copy) {
    this.#copies.set(original, copy);
    return copy;
  }

  #refusal(message) {
    const { DOMException } = require('../dom_exception/index.js');
    return new DOMException(isBrowser ? `${this.#caller} ${message}` : message, 'DataCloneError');
  }
}

module.exports = { CLONE, TRANSFER, clone, structuredClone };
