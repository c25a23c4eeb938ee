'use strict';
// Secret keys, which is what signing a token with HMAC takes. Key pairs are not modelled.

const { unsupported } = require('host:core');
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

/** @type {WeakMap<CryptoKey, Uint8Array>} */
const secrets = new WeakMap();

class CryptoKey {
  type = 'secret';

  get [Symbol.toStringTag]() {
    return 'CryptoKey';
  }
}

function importKey(format, data, { name, hash }, extractable, usages) {
  if (format !== 'raw' || name?.toUpperCase() !== 'HMAC')
    unsupported(`crypto.subtle.importKey of a ${format} ${name} key`);
  const secret = new Uint8Array(data instanceof ArrayBuffer ? data.slice(0) : bytesOf(data));
  const algorithm = { name: 'HMAC', hash: { name: hash.name ?? hash }, length: secret.length * 8 };
  const key = Object.assign(new CryptoKey(), { algorithm, extractable, usages });
  secrets.set(key, secret);
  return key;
}

module.exports = { KeyObject, createSecretKey, importKey, secretOf: (key) => secrets.get(key) };
