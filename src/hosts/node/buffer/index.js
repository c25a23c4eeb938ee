'use strict';
// `node:buffer`.

const { natively, work } = require('host:core');
const text = require('host:text');
const { atob, btoa, wholeCharacters } = require('../../web/encoding/index.js');
const { INSPECT, bytesOf, hide } = require('../../web/globals/platform.js');
const { encodingOf, findEncoding } = require('./encodings.js');
const { addNumberMethods } = require('./numbers.js');
const { checkType, coded, describe, invalidArgType, isNode10, outOfRange } = require('../errors/index.js');

const MAX_LENGTH = Number.MAX_SAFE_INTEGER;
const INSPECT_MAX_BYTES = 50;
/** The nanoseconds that it takes to copy, fill or search a byte. */
const A_BYTE = 0.2;

const DEPRECATION =
  'Buffer() is deprecated due to security and usability issues. ' +
  'Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.';

/** @type {Function | undefined} */
let warnOfConstructor;

class Bytes extends Uint8Array {
  toString(encoding = undefined, start = 0, end = this.length) {
    return encodingOf(encoding).decode(this.subarray(Math.max(start, 0), Math.max(end, 0)));
  }

  toLocaleString() {
    return this.toString();
  }

  toJSON() {
    return { type: 'Buffer', data: [...this] };
  }

  /** Unlike a Uint8Array's, this shares its memory. */
  slice(start, end) {
    return this.subarray(start, end);
  }

  equals(other) {
    checkBytes(other, 'otherBuffer');
    return this.length === other.length && compare(this, other) === 0;
  }

  compare(target, targetStart, targetEnd, start, end) {
    checkBytes(target, 'target');
    return compare(this.subarray(start, end), target.subarray(targetStart, targetEnd));
  }

  copy(target, targetStart = 0, start = 0, end = this.length) {
    checkBytes(target, 'target');
    const part = this.subarray(start, end);
    return natively(A_BYTE * Math.min(part.length, target.length), () => copyInto(target, part, targetStart));
  }

  write(string, ...rest) {
    checkType(string, 'argument', 'string');
    const [[offset = 0, length = Infinity], label] = splitEncoding(rest);
    if (offset < 0 || offset > this.length) throw outOfRange('offset', `>= 0 && <= ${this.length}`, offset);
    const encoding = encodingOf(label);
    const bytes = encoding.encode(string);
    let count = Math.min(length, this.length - offset, bytes.length);
    if (encoding.name === 'utf8') count = wholeCharacters(bytes, count);
    if (encoding.name === 'utf16le') count -= count % 2;
    this.set(bytes.subarray(0, count), offset);
    return count;
  }

  fill(value, ...rest) {
    const [[start = 0, end = this.length], label] = splitEncoding(rest);
    const pattern = patternOf(value, label);
    if (pattern.length <= 1) return super.fill(pattern[0] ?? 0, start, end);
    const room = this.subarray(start, end);
    natively(A_BYTE * room.length, () => {
      for (let filled = copyInto(room, pattern, 0); filled < room.length; filled *= 2)
        room.copyWithin(filled, 0, filled);
    });
    return this;
  }

  indexOf(value, ...rest) {
    return search(this, 'indexOf', value, rest);
  }

  lastIndexOf(value, ...rest) {
    return search(this, 'lastIndexOf', value, rest);
  }

  includes(value, ...rest) {
    return this.indexOf(value, ...rest) !== -1;
  }

  swap16() {
    return swap(this, 2);
  }

  swap32() {
    return swap(this, 4);
  }

  swap64() {
    return swap(this, 8);
  }

  [INSPECT](_depth, options, inspect) {
    const hex = this.subarray(0, INSPECT_MAX_BYTES)
      .toHex()
      .replace(/..(?!$)/g, '$& ');
    const left = this.length - INSPECT_MAX_BYTES;
    const more = options.compact === true ? ' ... ' : ` ... ${left} more byte${left > 1 ? 's' : ''}`;
    const extras = left > 0 ? [] : Object.keys(this).slice(this.length);
    const shown = extras.map((key) => `, ${key}: ${inspect(this[key], options)}`).join('');
    return `<${this.constructor.name} ${hex}${left > 0 ? more : ''}${shown}>`;
  }
}

/**
 * The constructor that programs see, which Node has deprecated in favour of `from` and `alloc`.
 * @type {any}
 */
const Buffer = function Buffer(value, encodingOrOffset, length) {
  warnOfConstructor ??= require('../util/index.js').deprecate(() => {}, DEPRECATION, 'DEP0005');
  warnOfConstructor();
  return typeof value === 'number' ? alloc(value) : from(value, encodingOrOffset, length);
};

function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') return new Bytes(encodingOf(encodingOrOffset).encode(value));
  if (value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) {
    return new Bytes(/** @type {ArrayBuffer} */ (value), encodingOrOffset, length);
  }
  if (typeof value === 'object' && value !== null) {
    const primitive = value[Symbol.toPrimitive]?.('string') ?? value.valueOf?.();
    if (typeof primitive === 'string') return from(primitive, encodingOrOffset);
    if (value.length !== undefined) return new Bytes(value);
    if (value.type === 'Buffer' && Array.isArray(value.data)) return new Bytes(value.data);
  }
  if (isNode10 && typeof value === 'number') throw invalidArgType('value', 'not of type number', value);
  const expected = isNode10
    ? `one of type string, Buffer, ArrayBuffer, Array, or Array-like Object. Received type ${typeof value}`
    : `of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object. Received ${describe(value)}`;
  throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', `The first argument must be ${expected}`);
}

function alloc(size, fill, encoding) {
  checkType(size, 'size', 'number');
  if (!(size >= 0 && size <= MAX_LENGTH)) throw outOfRange('size', `>= 0 && <= ${MAX_LENGTH}`, size);
  return fill === undefined ? new Bytes(size) : new Bytes(size).fill(fill, 0, size, encoding);
}

function concat(list, length) {
  if (!Array.isArray(list)) throw invalidArgType('list', 'an instance of Array', list);
  list.forEach((part, index) => checkBytes(part, `list[${index}]`));
  const whole = new Bytes(length ?? list.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of list) offset += copyInto(whole, part, offset);
  work('Buffer.concat()', (A_BYTE * offset) / 1e6);
  return whole;
}

/** Copies as much as fits, and says how much that was. */
function copyInto(target, source, offset) {
  const part = source.subarray(0, Math.max(target.length - offset, 0));
  if (part.length > 0) target.set(part, offset);
  return part.length;
}

function byteLength(value, encoding) {
  const bytes = typeof value === 'string' ? (findEncoding(encoding) ?? encodingOf()).encode(value) : bytesOf(value);
  if (!bytes) throw invalidArgType('string', 'of type string or an instance of Buffer or ArrayBuffer', value);
  return bytes.length;
}

function compare(a, b) {
  const [first, second] = [text.decodeLatin1(a), text.decodeLatin1(b)];
  return Number(first > second) - Number(first < second);
}

/**
 * It looks ever further from the offset, so that finding each line does not decode the whole buffer.
 * @param {'indexOf' | 'lastIndexOf'} method
 */
function search(buffer, method, value, rest) {
  const [[offset], label] = splitEncoding(rest);
  const [pattern, isForward] = [text.decodeLatin1(patternOf(value, label)), method === 'indexOf'];
  const asked = Math.trunc(offset < 0 ? buffer.length + offset : offset);
  if (asked < 0 && !isForward && pattern) return -1;
  const from = Number.isNaN(asked) ? (isForward ? 0 : buffer.length) : Math.min(Math.max(asked, 0), buffer.length);
  for (let reach = 256; ; reach *= 4) {
    const start = isForward ? from : Math.max(from - reach, 0);
    const end = from + pattern.length + (isForward ? reach : 0);
    const part = buffer.subarray(start, end);
    const found = natively(A_BYTE * part.length, () => text.decodeLatin1(part)[method](pattern));
    if (found >= 0) return start + found;
    if (reach >= buffer.length) return -1;
  }
}

function swap(buffer, size) {
  if (buffer.length % size !== 0) {
    throw coded(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${size * 8}-bits`);
  }
  for (let i = 0; i < buffer.length; i += size) buffer.subarray(i, i + size).reverse();
  return buffer;
}

function patternOf(value, encoding) {
  return typeof value === 'string' ? encodingOf(encoding).encode(value) : (bytesOf(value) ?? Uint8Array.of(value));
}

/**
 * An encoding may follow any number of a method's optional numbers.
 * @returns {[any[], string | undefined]}
 */
function splitEncoding(args) {
  const at = args.findIndex((arg) => typeof arg === 'string');
  return at < 0 ? [args, undefined] : [args.slice(0, at), args[at]];
}

function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw invalidArgType(name, 'an instance of Buffer or Uint8Array', value);
}

Buffer.prototype = Bytes.prototype;
hide(Buffer.prototype, 'constructor', Buffer);
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });
addNumberMethods(Buffer.prototype);
for (const name of ['ascii', 'base64', 'base64url', 'hex', 'latin1', 'ucs2', 'utf8']) {
  Buffer.prototype[`${name}Slice`] = function (start, end) {
    return this.toString(name, start, end);
  };
  Buffer.prototype[`${name}Write`] = function (string, offset, length) {
    return this.write(string, offset, length, name);
  };
}
Object.assign(Buffer, {
  alloc,
  allocUnsafe: (size) => alloc(size),
  allocUnsafeSlow: (size) => alloc(size),
  byteLength,
  compare,
  concat,
  copyBytesFrom: (view, offset = 0, length = Infinity) => from(bytesOf(view.subarray(offset).subarray(0, length))),
  from,
  isBuffer: (value) => value instanceof Buffer,
  isEncoding: (label) => typeof label === 'string' && findEncoding(label) !== undefined,
  of: (...bytes) => from(bytes),
  poolSize: 8192,
});

module.exports = {
  Buffer,
  atob,
  btoa,
  isAscii: (source) => from(bytesOf(source)).every((byte) => byte < 0x80),
  isUtf8: (source) => text.decoder('utf-8', true, true)?.decode(from(bytesOf(source)), true) !== undefined,
  transcode: (source, fromEncoding, toEncoding) => from(from(source).toString(fromEncoding), toEncoding),
  get Blob() {
    return require('../../web/blob/index.js').Blob;
  },
  get File() {
    return require('../../web/blob/index.js').File;
  },
};
