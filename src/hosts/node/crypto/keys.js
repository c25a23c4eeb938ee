'use strict';
// Secret keys, which is what signing a token with HMAC takes. Key pairs are not modelled.

const { buffers, bytesOf } = require('../fs/arguments.js');

class KeyObject {
  #bytes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get type() {
    return 'secret';
  }

  get symmetricKeySize() {
    return this.#bytes.length;
  }

  export() {
    return buffers().from(this.#bytes);
  }

  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }
}

function createSecretKey(key, encoding = undefined) {
  return new KeyObject(new Uint8Array(bytesOf(key, encoding)));
}

module.exports = { KeyObject, createSecretKey };
