'use strict';
// What `createHash` and `createHmac` return. They keep their input, and hash it at the end.

const { concatBytes } = require('../../web/globals/platform.js');
const { coded } = require('../errors/index.js');
const { bytesOf, textOf } = require('../fs/arguments.js');
const { Transform } = require('../stream/duplex.js');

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
    this.#unfinished().push(new Uint8Array(bytesOf(data, encoding)));
    return this;
  }

  digest(encoding = undefined) {
    const result = this.#result();
    this.#parts = undefined;
    return textOf(result, encoding);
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
