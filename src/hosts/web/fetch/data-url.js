'use strict';

const { decodeLatin1, encodeUtf8 } = require('host:text');
const { encodeLatin1 } = require('../encoding/index.js');

/**
 * What a `data:` address holds.
 * @param {string} address
 */
function decodeData(address) {
  const [, type, base64, content] = /^data:([^,]*?)(;base64)?,([^#]*)/.exec(address) ?? [];
  const byteOf = (_, hex) => String.fromCharCode(parseInt(hex, 16));
  const text = decodeLatin1(encodeUtf8(content ?? '')).replace(/%([\da-f]{2})/gi, byteOf);
  return {
    bytes: base64 ? Uint8Array.fromBase64(text) : encodeLatin1(text),
    type: type || 'text/plain;charset=US-ASCII',
  };
}

module.exports = { decodeData };
