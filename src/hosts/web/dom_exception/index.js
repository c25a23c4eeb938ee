'use strict';

const { defineInterface, hide } = require('../globals/platform.js');

/** The names that had a number before errors had names. */
const CODES = {
  IndexSizeError: 1,
  HierarchyRequestError: 3,
  WrongDocumentError: 4,
  InvalidCharacterError: 5,
  NoModificationAllowedError: 7,
  NotFoundError: 8,
  NotSupportedError: 9,
  InUseAttributeError: 10,
  InvalidStateError: 11,
  SyntaxError: 12,
  InvalidModificationError: 13,
  NamespaceError: 14,
  InvalidAccessError: 15,
  TypeMismatchError: 17,
  SecurityError: 18,
  NetworkError: 19,
  AbortError: 20,
  URLMismatchError: 21,
  QuotaExceededError: 22,
  TimeoutError: 23,
  InvalidNodeTypeError: 24,
  DataCloneError: 25,
};

class DOMException extends Error {
  #name;
  #message;

  /**
   * @param {string} [message]
   * @param {string | { name?: string, cause?: unknown }} [options]
   */
  constructor(message = '', options = 'Error') {
    super();
    const hasOptions = typeof options === 'object' && options !== null;
    this.#name = String(hasOptions ? (options.name ?? 'Error') : options);
    this.#message = String(message);
    if (hasOptions && 'cause' in options) hide(this, 'cause', options.cause);
    hide(
      this,
      'stack',
      String(this.stack).replace(/^.*/, () => `${this.#name}: ${this.#message}`),
    );
  }

  // The engine reads these while `super()` builds the stack, before the fields exist.
  get name() {
    return #name in this ? this.#name : 'Error';
  }

  get message() {
    return #message in this ? this.#message : '';
  }

  get code() {
    return Object.hasOwn(CODES, this.name) ? CODES[this.name] : 0;
  }
}

defineInterface(DOMException);
for (const [name, value] of Object.entries(CODES)) {
  const constant = name
    .replace(/Error$/, 'Err')
    .replace(/(?<=.)(?=[A-Z][a-z])/g, '_')
    .toUpperCase()
    .replace('IN_USE', 'INUSE');
  DOMException[constant] = DOMException.prototype[constant] = value;
}

module.exports = { DOMException };
