'use strict';
// What `createHash` and `createHmac` return. They keep their input, and hash it at the end.

const { natively } = require('host:core');
const { concatBytes } = require('../../web/globals/platform.js');
const { coded } = require('../errors/index.js');
const { bytesOf, textOf } = require('../fs/arguments.js');
const { Transform } = require('../stream/duplex.js');

/** The nanoseconds of a call. The bytes are charged for when they are hashed. */
const A_CALL = 250;

class Hash extends Transform {
  /** @type {Uint8Array[] | undefined} */
  #parts = [];
  #compute;

  /** @param {(bytes: Uint8Array) => Uint8Array} compute */
  constructor(compute) {
    super();
    this.#compute = compute;
  }

  update(data, encoding = undefined) {
    natively(A_CALL, () => this.#unfinished().push(new Uint8Array(bytesOf(data, encoding))));
    return this;
  }

  digest(encoding = undefined) {
    const result = natively(A_CALL, () => textOf(this.#result(), encoding));
    this.#parts = undefined;
    return result;
  }

  copy() {
    return new Hash(this.#compute).update(concatBytes(this.#unfinished()));
  }

  _transform(chunk, _, done) {
    this.update(chunk);
    done();
  }

  _flush(done) {
    done(null, textOf(this.#result()));
  }

  #result() {
    return this.#compute(concatBytes(this.#unfinished()));
  }

  #unfinished() {
    if (!this.#parts) throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
    return this.#parts;
  }
}

class Hmac extends Hash {}

module.exports = { Hash, Hmac };
