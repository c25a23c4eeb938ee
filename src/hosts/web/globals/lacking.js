'use strict';
// Globals that we lack in one runtime or both. They exist so that using one names it, where a
// ReferenceError would pass for the real runtime's answer.

const { lacking } = require('./platform.js');

/** @type {Record<string, Function>} */
const missing = {};

module.exports = lacking(missing, 'globalThis', 'CompressionStream DecompressionStream URLPattern');
