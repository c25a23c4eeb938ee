'use strict';
// `node:string_decoder`: text from chunks that may end in the middle of a character.

const { bytesOf, concatBytes, hide } = require('../../web/globals/platform.js');
const { encodingOf } = require('../buffer/encodings.js');
const { callable } = require('../util/callable.js');
const { invalidArgType } = require('../errors/index.js');

const HELD = Symbol('held');

/** @type {Record<string, (bytes: Uint8Array) => number>} how many of the last bytes need more */
const INCOMPLETE = {
  base64: (bytes) => bytes.length % 3,
  base64url: (bytes) => bytes.length % 3,

  utf16le(bytes) {
    const odd = bytes.length % 2;
    const endsInHighSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
    return endsInHighSurrogate ? odd + 2 : odd;
  },

  utf8(bytes) {
    const tail = bytes.subarray(-3);
    const start = tail.findLastIndex((byte) => (byte & 0xc0) !== 0x80);
    const needed = start < 0 ? 0 : Math.clz32(~(tail[start] << 24));
    return needed <= 4 && tail.length - start < needed ? tail.length - start : 0;
  },
};

const StringDecoder = callable(
  class StringDecoder {
    /** @returns {string} */
    write(chunk) {
      if (typeof chunk === 'string') return chunk;
      const given = bytesOf(chunk);
      if (!given) throw invalidArgType('buf', 'an instance of Buffer, TypedArray, or DataView', chunk);
      const { name, decode } = encodingOf(this['encoding']);
      const bytes = concatBytes([this[HELD], given]);
      const end = bytes.length - (INCOMPLETE[name]?.(bytes) ?? 0);
      hide(this, HELD, bytes.subarray(end));
      return decode(bytes.subarray(0, end));
    }

    /** @returns {string} */
    end(chunk = '') {
      const text = this.write(chunk) + encodingOf(this['encoding']).decode(this[HELD]);
      hide(this, HELD, new Uint8Array());
      return text;
    }
  },
  (decoder, encoding) => {
    decoder.encoding = encodingOf(encoding).name;
    hide(decoder, HELD, new Uint8Array());
  },
);

module.exports = { StringDecoder };
