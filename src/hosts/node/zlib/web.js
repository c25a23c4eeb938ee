'use strict';
// The web's compression streams, which Node builds on `zlib`.

const { defineInterface } = require('../../web/globals/platform.js');
const { invalidArgValue } = require('../errors/index.js');
const { duplexToWeb } = require('../stream/web.js');

/** @param {Record<string, string>} factories the function of `zlib` for each format */
function codecStream(name, factories) {
  class Kind {
    constructor(format) {
      if (!Object.hasOwn(factories, format)) throw invalidArgValue('format', format);
      Object.assign(this, duplexToWeb(require('./index.js')[factories[format]]()));
    }
  }
  defineInterface(Object.defineProperty(Kind, 'name', { value: name }), ['readable', 'writable']);
  return Kind;
}

module.exports = {
  CompressionStream: codecStream('CompressionStream', {
    deflate: 'createDeflate',
    'deflate-raw': 'createDeflateRaw',
    gzip: 'createGzip',
  }),
  DecompressionStream: codecStream('DecompressionStream', {
    deflate: 'createInflate',
    'deflate-raw': 'createInflateRaw',
    gzip: 'createGunzip',
  }),
};
