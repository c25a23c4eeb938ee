'use strict';
// How long it takes to read bytes that are already in memory.

const { backgroundTimer } = require('host:core');
const { isBrowser } = require('../globals/platform.js');

/**
 * Calls `finish` in a task of its own in the browser, and after `hops` microtasks in Node.
 * @param {number} hops
 * @param {() => void} finish
 * @param {number} [browserMs] for bytes that Chromium keeps in another process
 */
function afterReading(hops, finish, browserMs = 0) {
  if (isBrowser) return void backgroundTimer(finish, browserMs);
  if (hops === 0) return finish();
  Promise.resolve().then(function readBytes() {
    afterReading(hops - 1, finish);
  });
}

/**
 * A blob's stream in Node lets the loop turn after each part.
 * @param {number} parts
 * @param {() => void} finish
 */
function afterStreaming(parts, finish) {
  if (isBrowser || parts === 0) return finish();
  require('host:originals').setImmediate(function readBlobPart() {
    afterStreaming(parts - 1, finish);
  });
}

module.exports = { afterReading, afterStreaming };
