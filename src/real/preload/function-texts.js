'use strict';
// Under `--steps`, a function's text is still the user's, so that it can be sent to a worker or a page and run there.

const { patch, programGlobal } = require('./patch.js');

/** Some of the user's text, and the probes after it. @typedef {[string, string]} Piece */

/** @type {{ code: string, pieces: Piece[] }[]} */
const files = [];
/** @type {Map<string, string>} */
const known = new Map();

/**
 * @param {string} code
 * @param {Piece[]} pieces
 */
function addFile(code, pieces) {
  files.push({ code, pieces });
}

function hideProbes() {
  patch(programGlobal.Function.prototype, 'toString', (toString) => {
    /** @this {unknown} */
    return function () {
      const text = toString.call(this);
      if (!text.includes('$ls.')) return text;
      if (!known.has(text)) known.set(text, withoutProbes(text));
      return known.get(text);
    };
  });
}

/**
 * Each probe has a number of its own, so the text stands in only one place.
 * @param {string} text
 */
function withoutProbes(text) {
  const file = files.find(({ code }) => code.includes(text));
  if (!file) return text;
  let start = file.code.indexOf(text);
  let original = '';
  for (const [own, probes] of file.pieces) {
    original += own.slice(Math.max(start, 0), Math.max(start + text.length, 0));
    start -= own.length + probes.length;
  }
  return original;
}

module.exports = { addFile, hideProbes };
