'use strict';
// `node:zlib`. A stream takes a round trip for each chunk and one to finish, as in Node, but does
// most of its work at the end. The bytes are valid, though not always those that zlib would choose.

const codecs = require('host:codecs');
const { block, submit } = require('host:pool');
const { concatBytes, lacking } = require('../web/platform.js');
const { checkType } = require('./errors.js');
const { buffers, bytesOf, textOf } = require('./fs/arguments.js');
const { Transform } = require('./stream/duplex.js');

const MODES = ['deflate', 'deflateRaw', 'gunzip', 'gzip', 'inflate', 'inflateRaw', 'unzip'];
const HEADERS = { deflate: 2, deflateRaw: 0, gzip: 10 };
const CHUNK = 16 * 1024;
const TRIP_MS = 0.05;
/** At this level our library chooses matches as zlib does at its own default, 6. */
const DEFAULT_LEVEL = 7;
/** The second byte of a zlib stream says how hard the compressor tried. */
const DEFAULT_EFFORT = 0x9c;

const constants = {
  Z_NO_FLUSH: 0,
  Z_SYNC_FLUSH: 2,
  Z_FULL_FLUSH: 3,
  Z_FINISH: 4,
  Z_NO_COMPRESSION: 0,
  Z_BEST_SPEED: 1,
  Z_BEST_COMPRESSION: 9,
  Z_DEFAULT_COMPRESSION: -1,
};

const compresses = (mode) => /^(deflate|gzip)/.test(mode);
const msFor = (mode, bytes) => bytes.length / (compresses(mode) ? 50_000 : 200_000);
const isGzip = (bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b;

function convert(given, bytes, { level = -1, dictionary = undefined } = {}) {
  if (dictionary) require('host:core').unsupported('zlib with a dictionary');
  const mode = given === 'unzip' ? (isGzip(bytes) ? 'gunzip' : 'inflate') : given;
  try {
    checkHeader(mode, bytes);
    const isDefault = level === 6 || !(level >= 0 && level <= 9);
    const output = codecs.zlib(mode, bytes, isDefault ? DEFAULT_LEVEL : level);
    if (mode === 'deflate' && isDefault) output[1] = DEFAULT_EFFORT;
    return textOf(output);
  } catch (code) {
    if (typeof code !== 'string') throw code;
    throw code === 'Z_BUF_ERROR' ? failure('unexpected end of file', code, -5) : failure('incorrect data check');
  }
}

function checkHeader(mode, bytes) {
  const isZlib = ((bytes[0] << 8) | bytes[1]) % 31 === 0;
  const isWrong = (mode === 'gunzip' && !isGzip(bytes)) || (mode === 'inflate' && !isZlib);
  if (isWrong && bytes.length >= 2) throw failure('incorrect header check');
}

function failure(message, code = 'Z_DATA_ERROR', errno = -3) {
  return Object.assign(new Error(message), { errno, code });
}

class Zlib extends Transform {
  #mode;
  #options;
  #name;
  /** @type {Uint8Array[]} */
  #parts = [];
  #sent = 0;
  #isFinished = false;
  bytesWritten = 0;

  /** `name` is that of the user's callback, if one waits for the result. */
  constructor(mode, options, name = '') {
    super(options);
    [this.#mode, this.#options, this.#name] = [mode, options ?? {}, name];
  }

  _transform(chunk, _, done) {
    const isFirst = this.#parts.push(chunk) === 1;
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    this.bytesWritten += chunk.length;
    this.#onPool(msFor(this.#mode, chunk), done, () => {
      if (isLast) this.#finish();
      else if (isFirst) this.#begin(chunk);
    });
  }

  /** `finish` does not wait for the flush. */
  _final(done) {
    done();
  }

  _flush(done) {
    this.#onPool(0, done, () => this.#finish());
  }

  /** A first chunk brings out the header or, if it is a whole archive, the content. */
  #begin(chunk) {
    if (compresses(this.#mode)) return this.#send(convert(this.#mode, new Uint8Array(), this.#options).subarray(0, HEADERS[this.#mode]));
    try {
      this.#send(convert(this.#mode, chunk));
    } catch (error) {
      if (error?.code !== 'Z_BUF_ERROR') throw error;
    }
  }

  #finish() {
    if (!this.#isFinished) this.#send(convert(this.#mode, concatBytes(this.#parts), this.#options));
    this.#isFinished = true;
  }

  /** Pushes what is new in the output so far. */
  #send(output) {
    for (let start = this.#sent; start < output.length; start += CHUNK) this.push(output.subarray(start, start + CHUNK));
    this.#sent = output.length;
  }

  close(callback) {
    if (callback) require('./stream/finished.js').finished(this, callback);
    this.destroy();
  }

  #onPool(ms, done, work) {
    submit(`zlib.${this.#mode}`, this.#name, 1, TRIP_MS + ms, () => {
      try {
        work();
      } catch (error) {
        if (!error?.code?.startsWith?.('Z_')) throw error;
        return void this.destroy(error);
      }
      done();
    });
  }
}

lacking(Zlib.prototype, 'zlib stream', 'flush params reset');

const inputOf = (data) => bytesOf(data instanceof ArrayBuffer ? new Uint8Array(data) : data, undefined, 'buffer');

/** @type {Record<string, any>} */
const zlib = { constants, crc32: (data) => codecs.crc32(inputOf(data)) };

for (const mode of MODES) {
  const title = mode[0].toUpperCase() + mode.slice(1);
  zlib[title] = {
    [title]: class extends Zlib {
      constructor(options) {
        super(mode, options);
      }
    },
  }[title];
  zlib[`create${title}`] = (options) => new zlib[title](options);
  zlib[`${mode}Sync`] = (data, options) => {
    const bytes = inputOf(data);
    block(TRIP_MS + msFor(mode, bytes));
    return convert(mode, bytes, options);
  };
  zlib[mode] = (data, ...rest) => {
    const callback = rest.pop();
    checkType(callback, 'callback', 'function');
    const stream = new Zlib(mode, rest[0], callback.name);
    const parts = [];
    stream.on('data', (part) => parts.push(part)).on('error', callback);
    stream.on('end', () => callback(null, buffers().concat(parts))).end(inputOf(data));
  };
}

module.exports = lacking(
  zlib,
  'zlib',
  `brotliCompress brotliCompressSync brotliDecompress brotliDecompressSync createBrotliCompress createBrotliDecompress
   createZstdCompress createZstdDecompress zstdCompress zstdCompressSync zstdDecompress zstdDecompressSync`,
);
