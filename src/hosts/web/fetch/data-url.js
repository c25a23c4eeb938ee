'use strict';

const { encodeUtf8 } = require('host:text');

/**
 * What a `data:` address holds.
 * @param {string} address
 */
function decodeData(address) {
  const [, type, base64, content] = /^data:([^,]*?)(;base64)?,(.*)$/s.exec(address) ?? [];
  const text = (content ?? '').replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
  return {
    bytes: base64 ? Uint8Array.fromBase64(text) : encodeUtf8(text),
    type: type || 'text/plain;charset=US-ASCII',
  };
}

module.exports = { decodeData };
