'use strict';
// Globals that both runtimes have and we lack. They exist so that using one names it, where a
// ReferenceError would pass for the real runtime's answer.

const { lacking } = require('./platform.js');

/** @type {Record<string, Function>} */
const missing = lacking(
  {},
  'globalThis',
  `CompressionStream DecompressionStream FormData ReadableStream TextDecoderStream TextEncoderStream TransformStream
  URLPattern WritableStream`,
);
lacking(missing.ReadableStream, 'ReadableStream', 'from');

module.exports = missing;
