'use strict';
// The encodings that a Buffer knows.

const text = require('host:text');
const { encodeLatin1, transcode } = require('../../web/encoding/index.js');

/** @typedef {{ name: string, encode(text: string): Uint8Array, decode(bytes: Uint8Array): string }} Encoding */

/** @type {Record<string, Omit<Encoding, 'name'>>} */
const CODECS = {
  utf8: { encode: text.encodeUtf8, decode: text.decodeUtf8 },
  latin1: { encode: encodeLatin1, decode: text.decodeLatin1 },
  ascii: { encode: encodeLatin1, decode: (bytes) => text.decodeLatin1(Uint8Array.from(bytes, (byte) => byte & 0x7f)) },
  hex: {
    encode: (string) => Uint8Array.fromHex(string.slice(0, string.search(/[^\da-f]|$/i) & ~1)),
    decode: (bytes) => bytes.toHex(),
  },
  base64: { encode: fromBase64, decode: (bytes) => bytes.toBase64() },
  base64url: { encode: fromBase64, decode: (bytes) => bytes.toBase64({ alphabet: 'base64url', omitPadding: true }) },
  utf16le: {
    encode: (string) => new Uint8Array(new Uint16Array(string.length).map((_, i) => string.charCodeAt(i)).buffer),
    decode: (bytes) =>
      Array.from({ length: bytes.length >> 1 }, (_, i) =>
        String.fromCharCode(bytes[2 * i] | (bytes[2 * i + 1] << 8)),
      ).join(''),
  },
};

/** @type {Map<string, Encoding>} */
const ENCODINGS = new Map();
for (const [name, { encode, decode }] of Object.entries(CODECS)) {
  ENCODINGS.set(name, { name, encode: (it) => transcode(it, encode), decode: (it) => transcode(it, decode) });
}

const ALIASES = { 'utf-8': 'utf8', binary: 'latin1', ucs2: 'utf16le', 'ucs-2': 'utf16le', 'utf-16le': 'utf16le' };

/** @returns {Encoding | undefined} */
function findEncoding(label) {
  const lower = `${label}`.toLowerCase();
  return ENCODINGS.get(ALIASES[lower] ?? lower);
}

/** UTF-8, if there is no label. */
function encodingOf(label) {
  const encoding = findEncoding(label || 'utf8');
  if (!encoding) throw unknownEncoding(label);
  return encoding;
}

function unknownEncoding(label) {
  return require('../errors/index.js').coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${label}`);
}

/** Node takes both alphabets, stops at padding, and skips whatever else does not belong. */
function fromBase64(string) {
  const digits = string
    .split('=', 1)[0]
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .replace(/[^\w+/]/g, '');
  return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

module.exports = { encodingOf, findEncoding, unknownEncoding };
