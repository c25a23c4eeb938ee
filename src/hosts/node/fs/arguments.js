'use strict';
// What `fs` accepts. The files that this needs are loaded only when they are, to keep a read quick.

const errors = () => require('../errors/index.js');

/** @returns {any} */
const buffers = () => require('../buffer/index.js').Buffer;

/**
 * @param {any} path a string, a Buffer or a `file:` URL
 * @returns {string}
 */
function pathOf(path, name = 'path') {
  if (path instanceof Uint8Array) return pathOf(textOf(path, 'utf8'), name);
  if (path?.href && path.protocol) return require('../url/index.js').fileURLToPath(path);
  if (typeof path !== 'string')
    throw errors().invalidArgType(name, 'of type string or an instance of Buffer or URL', path);
  if (path.includes('\0'))
    throw errors().invalidArgValue(name, path, 'must be a string, Uint8Array, or URL without null bytes');
  return path;
}

/**
 * @param {any} options an object, or only an encoding
 * @returns {Record<string, any>}
 */
function optionsOf(options) {
  if (options == null || typeof options === 'function') return {};
  const all = typeof options === 'string' ? { encoding: options } : options;
  if (typeof all !== 'object') throw errors().invalidArgType('options', 'one of type string or object', options);
  if (all.encoding && !isUtf8(all.encoding) && all.encoding !== 'buffer' && !buffers().isEncoding(all.encoding)) {
    if (errors().isNode10)
      throw errors().coded(
        TypeError,
        'ERR_INVALID_OPT_VALUE_ENCODING',
        `The value "${all.encoding}" is invalid for option "encoding"`,
      );
    throw errors().invalidArgValue('encoding', all.encoding, 'is invalid encoding');
  }
  return all;
}

/**
 * @param {any} data
 * @param {string} [encoding]
 * @returns {Uint8Array}
 */
function bytesOf(data, encoding = undefined, name = 'data') {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data !== 'string' && !errors().isNode10) {
    throw errors().invalidArgType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  }
  return isUtf8(encoding ?? 'utf8')
    ? require('host:text').encodeUtf8(String(data))
    : buffers().from(String(data), encoding);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [encoding] without one, the result is a Buffer
 */
function textOf(bytes, encoding = undefined) {
  if (encoding && isUtf8(encoding)) return require('host:text').decodeUtf8(bytes);
  const buffer = buffers().from(bytes.buffer, bytes.byteOffset, bytes.length);
  return encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer;
}

/** @param {string} encoding */
function isUtf8(encoding) {
  return /^utf-?8$/i.test(encoding);
}

/** @param {any} signal */
function checkNotAborted(signal) {
  if (signal?.aborted) throw new (errors().AbortError)(signal);
}

module.exports = { buffers, bytesOf, checkNotAborted, errors, optionsOf, pathOf, textOf };
