'use strict';
// All the page's style sheets as one.

const { parseSheets } = require('host:css');
const dom = require('host:dom');
const { wrap } = require('../dom/wrappers.js');
const { declarationsFrom, isSupported } = require('./declarations.js');

/**
 * @typedef {import('./declarations.js').Declarations} Declarations
 * @typedef {object} Sheet
 * @property {{ selector: string, layer: number, declarations: Declarations }[]} rules the weakest first
 * @property {Map<string, { prelude: string, declarations: Declarations }[]>} keyframes
 */

/** @type {Sheet} */
let parsed = { rules: [], keyframes: new Map() };
/** @type {string[]} */
let parsedTexts = [];

/** The text of each linked sheet, by its address. @type {Map<string, string>} */
const linked = new Map();

function currentSheet() {
  const texts = dom.styleSheets().filter(isInForce).map(textOf);
  if (texts.length === parsedTexts.length && texts.every((text, index) => text === parsedTexts[index])) return parsed;
  const { rules, keyframes } = parseSheets(texts, (term) => require('./media.js').termHolds(term), isSupported);
  const frame = ([prelude, written]) => ({ prelude, declarations: declarationsFrom(written) });
  parsedTexts = texts;
  parsed = {
    rules: rules.map(([selector, layer, written]) => ({ selector, layer, declarations: declarationsFrom(written) })),
    keyframes: new Map(keyframes.map(([name, frames]) => [name, frames.map(frame)])),
  };
  return parsed;
}

function isInForce(handle) {
  const media = dom.attribute(handle, 'media');
  return !media || require('./media.js').mediaMatches(media);
}

function textOf(handle) {
  if (dom.name(handle) === 'style') return dom.text(handle);
  const { href } = wrap(handle);
  if (!linked.has(href)) {
    linked.set(href, require('host:text').decodeText(require('host:network').read(href) ?? new Uint8Array()));
  }
  return /** @type {string} */ (linked.get(href));
}

module.exports = { currentSheet };
