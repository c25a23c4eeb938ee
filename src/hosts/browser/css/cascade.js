'use strict';
// The style that applies to an element: its own, over the page's `<style>`s, over the browser's.

const dom = require('host:dom');
const { changes } = require('../dom/tree.js');
const { handleOf, wrap } = require('../dom/wrappers.js');
const { IMPORTANT, parse } = require('./declarations.js');
const { declarationsOf } = require('./style.js');
const { commaList } = require('./values.js');

/**
 * @typedef {import('./declarations.js').Declarations} Declarations
 * @typedef {{ selector: string, weight: number, declarations: Declarations }} Rule
 * @typedef {{ text: string, rules: Rule[], keyframes: Map<string, Block[]> }} Sheet
 * @typedef {{ prelude: string, body: string }} Block
 */

/** @type {[RegExp, string][]} */
const DEFAULTS = [
  [/./, 'display: block'],
  [/^(head|script|style|template|title|link|meta|noscript|datalist)$/, 'display: none'],
  [/-|^(a|abbr|b|br|cite|code|em|i|img|kbd|label|mark|output|s|small|span|strong|su[bp]|time|u)$/, 'display: inline'],
  [/^(button|input|progress|select|textarea)$/, 'display: inline-block'],
  [/^li$/, 'display: list-item'],
  [/^table$/, 'display: table'],
  [/^tr$/, 'display: table-row'],
  [/^t[dh]$/, 'display: table-cell'],
  [/^(b|h\d|strong|th)$/, 'font-weight: bold'],
  [/^pre$/, 'white-space: pre'],
  [/^body$/, 'margin: 8px'],
  [/^button$/, 'box-sizing: border-box; padding: 1px 6px; border: 2px outset'],
];

/** Each also matches whole strings, so as to pass over what is in them. */
const [COMMENT, MARK] = [/\/\*.*?\*\//, /[{};]/].map(
  ({ source }) => new RegExp(`${source}|${/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source}`, 'gs'),
);

/** By tag. @type {Map<string, Declarations>} */
const defaults = new Map();

/** Set once something is animated. @type {{ apply?: (element: any, style: Declarations) => Declarations }} */
const motion = {};

/**
 * Keeps what `work` gives for each key until the page next changes.
 * @template T
 * @param {(key: any) => T} work
 * @returns {(key?: any) => T}
 */
function untilChanged(work) {
  let [known, seenAt] = [new Map(), -1];
  return (key) => {
    const now = changes.count + changes.looks;
    if (seenAt !== now) [known, seenAt] = [new Map(), now];
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key);
  };
}

/** @type {Sheet} */
let parsed = { text: '', rules: [], keyframes: new Map() };

/** All the page's sheets as one, with the weakest rule first. */
const sheet = untilChanged(() => {
  const text = dom.styleSheets();
  if (text === parsed.text) return parsed;
  parsed = { text, rules: [], keyframes: new Map() };
  addRules(
    parsed,
    text.replace(COMMENT, (found) => (found.startsWith('/') ? '' : found)),
  );
  parsed.rules.sort((a, b) => a.weight - b.weight);
  return parsed;
});

/** Without what animations add. @type {(element: any) => Declarations} */
const restingStyleOf = untilChanged((element) => {
  const matching = sheet().rules.filter(({ selector }) => dom.matches(handleOf(element), selector));
  const own = [...matching.flatMap(({ declarations }) => [...declarations]), ...declarationsOf(element)];
  const style = new Map(defaultsFor(element.localName));
  if (isHiddenByDefault(element)) style.set('display', 'none');
  for (const [name, value] of own) style.set(name, value);
  for (const [name, value] of own) if (value.endsWith(IMPORTANT)) style.set(name, value.replace(IMPORTANT, ''));
  return style;
});

/** @type {(element: any) => Declarations} */
const styleOf = untilChanged((element) => motion.apply?.(element, restingStyleOf(element)) ?? restingStyleOf(element));

/** The handles of the elements that a rule, the page's or the browser's, keeps from being seen. */
function hiddenByRules() {
  const hides = (style) => style.get('display')?.startsWith('none') || style.get('visibility')?.startsWith('hidden');
  const selectors = sheet().rules.flatMap((rule) => (hides(rule.declarations) ? [rule.selector] : []));
  const candidates = ['dialog, [popover], datalist', ...selectors].flatMap((it) => dom.query(0, it, true) ?? []);
  return candidates.filter((handle) => hides(restingStyleOf(wrap(handle))));
}

function defaultsFor(tag) {
  const texts = () => DEFAULTS.filter(([tags]) => tags.test(tag)).map(([, text]) => text);
  if (!defaults.has(tag)) defaults.set(tag, parse(texts().join(';')));
  return defaults.get(tag);
}

function isHiddenByDefault(element) {
  if (element.hasAttribute('popover')) return !require('../dom/popovers.js').isShowing(element);
  return element.hasAttribute('hidden') || (element.localName === 'dialog' && !element.open);
}

/** @param {Sheet} to */
function addRules(to, text) {
  const pending = blocksOf(text).reverse();
  for (let block = pending.pop(); block; block = pending.pop()) {
    const [, kind, rest] = /^@([\w-]+)\s*(.*)/s.exec(block.prelude) ?? [];
    const applies = /^(layer|supports)$/.test(kind) || (kind === 'media' && require('./media.js').mediaMatches(rest));
    if (applies) pending.push(...blocksOf(block.body).reverse());
    if (kind?.endsWith('keyframes')) to.keyframes.set(rest, blocksOf(block.body));
    if (kind) continue;
    const declarations = parse(block.body.replace(/[^;{}]*\{.*\}/s, ''));
    for (const selector of commaList(block.prelude))
      to.rules.push({ selector, weight: specificity(selector), declarations });
  }
}

/** The outermost ones. @returns {Block[]} */
function blocksOf(text) {
  const blocks = [];
  let [depth, start, opening] = [0, 0, 0];
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    if (mark.length > 1) continue;
    if (mark === '{' && depth++ === 0) opening = index;
    const isEnd = mark === '}' && depth > 0 && --depth === 0;
    if (isEnd) blocks.push({ prelude: text.slice(start, opening).trim(), body: text.slice(opening + 1, index) });
    if (depth === 0) start = index + 1;
  }
  return blocks;
}

function specificity(selector) {
  const count = (pattern) => selector.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e6 + count(/[.[]|:(?!is|not|has)/g) * 1e3 + count(/(^|[\s>+~(])[a-z]/gi);
}

module.exports = { hiddenByRules, motion, restingStyleOf, sheet, styleOf, untilChanged };
