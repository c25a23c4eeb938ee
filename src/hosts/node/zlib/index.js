'use strict';
// `node:zlib`. A stream takes a round trip for each chunk, for each 16 KiB of output, and to finish.
// The bytes are valid, though not always those that Node's own zlib would choose.

const native = require('host:zlib');
const { note, unsupported, work } = require('host:core');
const { submit } = require('host:pool');
const { concatBytes, lacking } = require('../../web/globals/platform.js');
const { checkInteger, checkType, coded, isNode10, outOfRange } = require('../errors/index.js');
const { buffers, bytesOf, textOf } = require('../fs/arguments.js');
const { nextTick } = require('../process/next-tick.js');
const { Transform } = require('../stream/duplex.js');

const MODES = ['deflate', 'deflateRaw', 'gunzip', 'gzip', 'inflate', 'inflateRaw', 'unzip'];
const NOTHING = new Uint8Array();
const TRIP_MS = 0.05;
/** The binding copies its input, so a long one goes in pieces. */
const PIECE = 64 * 1024;
/** At this level our library chooses matches as zlib does at its own default, 6. */
const DEFAULT_LEVEL = 7;
/** The second byte of a zlib stream says how hard the compressor tried. */
const DEFAULT_EFFORT = 0x9c;
const GZIP_MARK = 0x1f;

const constants = {
  Z_NO_FLUSH: 0,
  Z_PARTIAL_FLUSH: 1,
  Z_SYNC_FLUSH: 2,
  Z_FULL_FLUSH: 3,
  Z_FINISH: 4,
  Z_OK: 0,
  Z_DATA_ERROR: -3,
  Z_BUF_ERROR: -5,
  Z_NO_COMPRESSION: 0,
  Z_BEST_SPEED: 1,
  Z_BEST_COMPRESSION: 9,
  Z_DEFAULT_COMPRESSION: -1,
  Z_DEFAULT_CHUNK: 16 * 1024,
};

const compresses = (mode) => /^(deflate|gzip)/.test(mode);
const msFor = (mode, bytes) => bytes.length / (compresses(mode) ? 50_000 : 200_000);
const failure = (code, message) => Object.assign(new Error(message), { errno: constants[code], code });

/** Turns input into output, a buffer of `chunkSize` at a time. */
class Codec {
  #mode;
  #level;
  #step;
  #isOver = false;
  #made = 0;

  constructor(mode, options) {
    const {
      level = -1,
      chunkSize = constants.Z_DEFAULT_CHUNK,
      dictionary,
      finishFlush = constants.Z_FINISH,
    } = options ?? {};
    if (dictionary) unsupported('zlib with a dictionary');
    if (!(level >= -1 && level <= 9)) throw outOfRange('options.level', '>= -1 and <= 9', level);
    if (compresses(mode)) note('Simplified', `zlib.${mode}()`);
    checkInteger(chunkSize, 'options.chunkSize', 64);
    [this.#mode, this.#level] = [mode, level === 6 ? -1 : Math.trunc(level)];
    this.chunkSize = Math.min(chunkSize, 2 ** 24);
    this.lastFlush = finishFlush;
  }

  /** Works until the buffer is full or the input is used up, and gives back the `rest` of that. */
  fill(input, flush) {
    const parts = [];
    let [rest, room] = [input, this.chunkSize - (this.#made % this.chunkSize)];
    do {
      if (!this.#isReadyFor(rest)) break;
      const { used, output, isOver, error } = this.#step(
        rest.subarray(0, PIECE),
        rest.length > PIECE ? 0 : flush,
        room,
      );
      if (error !== undefined) throw failure('Z_DATA_ERROR', error);
      if (this.#made === 0 && this.#mode === 'deflate' && this.#level < 0) output[1] = DEFAULT_EFFORT;
      parts.push(output);
      [rest, room, this.#isOver] = [rest.subarray(used), room - output.length, isOver];
      this.#made += output.length;
    } while (room > 0 && rest.length > 0);
    if (room > 0 && flush === constants.Z_FINISH && !this.#isOver)
      throw failure('Z_BUF_ERROR', 'unexpected end of file');
    return { output: textOf(concatBytes(parts)), rest, isFull: room === 0 };
  }

  /** `unzip` goes by its first byte, and one gzip archive may follow another. */
  #isReadyFor([first]) {
    if (this.#mode === 'unzip' && first !== undefined) this.#mode = first === GZIP_MARK ? 'gunzip' : 'inflate';
    if (this.#mode === 'unzip' || (this.#isOver && (this.#mode !== 'gunzip' || !first))) return false;
    if (this.#isOver || !this.#step)
      this.#step = native.open(this.#mode, this.#level < 0 ? DEFAULT_LEVEL : this.#level);
    return true;
  }
}

/** The kind of flush that each of these empty chunks asks for. */
const flushes = new WeakMap();

class Zlib extends Transform {
  #mode;
  #codec;
  #name;
  #usualFlush;
  /** @type {(() => void) | undefined} */
  #whenRead;
  bytesWritten = 0;

  /** `name` is that of the user's callback, if one waits for the result. */
  constructor(mode, options, name = '') {
    super({ ...options, flush: undefined });
    if (isNode10) this.once('end', () => this.close());
    [this.#mode, this.#codec, this.#name] = [mode, new Codec(mode, options), name];
    this.#usualFlush = options?.flush ?? constants.Z_NO_FLUSH;
  }

  flush(...args) {
    const callback = args.find((each) => typeof each === 'function');
    if (this.writableFinished) return void (callback && nextTick(callback));
    if (this.writableEnded) return void (callback && this.once('end', callback));
    const mark = buffers().alloc(0);
    flushes.set(mark, typeof args[0] === 'number' ? args[0] : constants.Z_FULL_FLUSH);
    this.write(mark, callback);
  }

  close(callback) {
    if (callback) require('../stream/finished.js').finished(this, callback);
    this.destroy();
  }

  _transform(chunk, _, done) {
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    const flush = isLast ? this.#codec.lastFlush : (flushes.get(chunk) ?? this.#usualFlush);
    this.#onPool(msFor(this.#mode, chunk), chunk, flush, done);
  }

  /** `finish` does not wait for the flush. */
  _final(done) {
    done();
  }

  _flush(done) {
    this.#onPool(0, NOTHING, this.#codec.lastFlush, done);
  }

  _read(size) {
    const proceed = this.#whenRead;
    this.#whenRead = undefined;
    proceed?.();
    super._read(size);
  }

  #onPool(ms, input, flush, done) {
    submit(`zlib.${this.#mode}`, this.#name, 1, TRIP_MS + ms, () => {
      if (this.destroyed) return void done();
      let filled;
      try {
        filled = this.#codec.fill(input, flush);
      } catch (error) {
        return void this.destroy(error);
      }
      const { output, rest, isFull } = filled;
      this.bytesWritten += input.length - rest.length;
      const hasRoom = output.length === 0 || this.push(output);
      if (isFull && !this.destroyed) {
        const proceed = () => this.#onPool(0, rest, flush, done);
        return hasRoom ? proceed() : void (this.#whenRead = proceed);
      }
      if (rest.length > 0) this.push(null);
      done();
    });
  }
}

lacking(Zlib.prototype, 'zlib stream', 'params reset');

/** Keeps the pieces of a result, up to `maxOutputLength`. */
function collector({ maxOutputLength = Infinity } = {}) {
  const parts = [];
  let size = 0;
  const add = (part) => {
    parts.push(part);
    if ((size += part.length) <= maxOutputLength) return undefined;
    return coded(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${maxOutputLength} bytes`);
  };
  return { add, whole: () => buffers().concat(parts) };
}

function convertNow(mode, input, options) {
  const [codec, { add, whole }] = [new Codec(mode, options), collector(options ?? {})];
  work(`zlib.${mode}Sync()`, TRIP_MS + msFor(mode, input));
  for (let step = { rest: input, isFull: true, output: NOTHING }; step.isFull;) {
    step = codec.fill(step.rest, codec.lastFlush);
    const excess = add(step.output);
    if (excess) throw excess;
  }
  return whole();
}

function convertLater(mode, input, options, callback) {
  const [stream, { add, whole }] = [new Zlib(mode, options, callback.name), collector(options ?? {})];
  stream.on('error', callback).on('end', () => callback(null, whole()));
  stream.on('data', (part) => {
    const excess = add(part);
    if (excess) stream.destroy(excess);
  });
  stream.end(input);
}

const inputOf = (data) => bytesOf(data instanceof ArrayBuffer ? new Uint8Array(data) : data, undefined, 'buffer');

/** @type {Record<string, any>} */
const zlib = { ...constants, constants, crc32: (data, earlier = 0) => native.crc32(inputOf(data), earlier >>> 0) };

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
  zlib[`${mode}Sync`] = (data, options) => convertNow(mode, inputOf(data), options);
  zlib[mode] = (data, ...rest) => {
    const callback = rest.pop();
    checkType(callback, 'callback', 'function');
    convertLater(mode, inputOf(data), rest[0], callback);
  };
}

module.exports = zlib;
