'use strict';
// What the program writes to stdout and stderr.

const process = require('node:process');
const { StringDecoder } = require('node:string_decoder');
const { stripVTControlCharacters, types } = require('node:util');
const { state } = require('./jobs.js');
const log = require('./log.js');
const { patch, watchGetter } = require('./patch.js');
const { capture, rations } = require('./sites.js');

const { apply } = Reflect;

/**
 * @param {'stdout' | 'stderr'} name
 * @param {number} descriptor
 */
function watch(name, descriptor) {
  const decoder = new StringDecoder('utf8');
  let isWatched = false;

  /** @param {Function} write */
  function wrap(write) {
    /** @this {unknown} */
    return function writing(/** @type {any[]} */ ...given) {
      const chunk = given[0];
      const text = types.isUint8Array(chunk) ? decoder.write(/** @type {Buffer} */ (chunk)) : chunk;
      if (typeof text === 'string' && text) {
        const site = capture(rations.rare, writing);
        state.onEvent();
        logText(site, descriptor, text.includes('\x1b') ? stripVTControlCharacters(text) : text);
      }
      return apply(write, this, given);
    };
  }

  // Setting a stream up takes a while, so the program decides when that happens.
  watchGetter(process, name, (stream) => {
    if (!isWatched) patch(stream, 'write', wrap);
    isWatched = true;
  });
}

/**
 * @param {number} site
 * @param {number} descriptor
 * @param {string} text
 */
function logText(site, descriptor, text) {
  for (let start = 0; start < text.length;) {
    let end = start + log.LONGEST_TEXT;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end--;
    log.addText(log.Op.WRITE, site, descriptor, text.slice(start, end));
    start = end;
  }
  log.flush();
}

function listen() {
  watch('stdout', 1);
  watch('stderr', 2);
}

module.exports = { listen };
