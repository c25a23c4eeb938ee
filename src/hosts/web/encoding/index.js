'use strict';
// TextEncoder, TextDecoder, atob and btoa.

const { natively, runtime } = require('host:core');
const text = require('host:text');
const { INSPECT, bytesOf, defineInterface, failedTo, failure, hide, isBrowser } = require('../globals/platform.js');

/** The nanoseconds of a call of a codec, and of each byte. */
const [CODEC_CALL, CODEC_BYTE] = [100, 0.7];

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(input = '') {
    return text.encodeUtf8(`${input}`);
  }

  /**
   * @param {string} input
   * @param {Uint8Array} destination
   */
  encodeInto(input, destination) {
    const bytes = text.encodeUtf8(`${input}`);
    const written = wholeCharacters(bytes, destination.length);
    destination.set(bytes.subarray(0, written));
    return { read: text.decodeUtf8(bytes.subarray(0, written)).length, written };
  }
}

defineInterface(TextEncoder, ['encoding']);

// Node 24 and 26 show it without its name.
if (runtime === 'node' || runtime === 'node26') {
  hide(TextEncoder.prototype, INSPECT, function (depth) {
    if (depth >= 0) return { encoding: this.encoding };
    return runtime === 'node' ? '[TextEncoder]' : this;
  });
}

class TextDecoder {
  #decoder;
  #fatal;
  #ignoreBOM;

  /** @param {{ fatal?: boolean, ignoreBOM?: boolean }} [options] */
  constructor(label = 'utf-8', options = undefined) {
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
    const decoder = text.decoder(`${label}`, this.#fatal, this.#ignoreBOM);
    if (!decoder) {
      throw failure(RangeError, {
        code: 'ERR_ENCODING_NOT_SUPPORTED',
        node: `The "${label}" encoding is not supported`,
        browser: `${failedTo('TextDecoder')} The encoding label provided ('${label}') is invalid.`,
      });
    }
    this.#decoder = decoder;
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  /**
   * @param {ArrayBufferLike | ArrayBufferView} [input]
   * @param {{ stream?: boolean }} [options]
   */
  decode(input = new Uint8Array(), options = undefined) {
    const bytes = bytesOf(input);
    if (!bytes) {
      throw failure(TypeError, {
        code: 'ERR_INVALID_ARG_TYPE',
        node: 'The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.',
        browser: `${failedTo('TextDecoder', 'decode')} parameter 1 is not of type 'ArrayBuffer'.`,
      });
    }
    const decoded = this.#decoder.decode(bytes, !options?.stream);
    if (decoded !== undefined) return decoded;
    throw failure(TypeError, {
      code: 'ERR_ENCODING_INVALID_ENCODED_DATA',
      node: `The encoded data was not valid for encoding ${this.encoding}`,
      browser: `${failedTo('TextDecoder', 'decode')} The encoded data was not valid.`,
    });
  }
}

defineInterface(TextDecoder, ['encoding', 'fatal', 'ignoreBOM']);

/** @param {string} data */
function btoa(data) {
  return transcode(`${data}`, (string) => {
    if (!/[^\0-\xff]/.test(string)) return encodeLatin1(string).toBase64();
    throw badCharacter('btoa', 'The string to be encoded contains characters outside of the Latin1 range.');
  });
}

/** @param {string} data */
function atob(data) {
  return transcode(`${data}`, (string) => {
    const malformed = 'The string to be decoded is not correctly encoded.';
    if (/[^\s\w+/=]|_/.test(string)) throw badCharacter('atob', malformed);
    try {
      return text.decodeLatin1(Uint8Array.fromBase64(string));
    } catch {
      throw badCharacter('atob', malformed, malformed);
    }
  });
}

/**
 * Converts text or bytes, at a cost that follows only their size.
 * @template {{ length: number }} Input
 * @template Output
 * @param {Input} input
 * @param {(input: Input) => Output} convert
 */
function transcode(input, convert) {
  return natively(CODEC_CALL + CODEC_BYTE * input.length, () => convert(input));
}

/**
 * The low byte of each code unit.
 * @param {string} string
 */
function encodeLatin1(string) {
  return new Uint8Array(string.length).map((_, i) => string.charCodeAt(i));
}

/**
 * How many of these UTF-8 bytes fit in `room` without cutting a character in two.
 * @param {Uint8Array} bytes
 * @param {number} room
 */
function wholeCharacters(bytes, room) {
  let end = Math.min(room, bytes.length);
  while (end > 0 && (bytes[end] & 0xc0) === 0x80) end--;
  return end;
}

function badCharacter(method, inBrowser, inNode = 'Invalid character') {
  const { DOMException } = require('../dom_exception/index.js');
  return new DOMException(isBrowser ? `${failedTo('Window', method)} ${inBrowser}` : inNode, 'InvalidCharacterError');
}

module.exports = { TextDecoder, TextEncoder, atob, btoa, encodeLatin1, transcode, wholeCharacters };
