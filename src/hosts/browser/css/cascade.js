'use strict';
// The style that applies to an element: its own, over the page's sheets, over the browser's.

const dom = require('host:dom');
const { untilChanged } = require('../dom/tree.js');
const { asksForState, selectByRule } = require('../dom/queries.js');
const { handleOf, wrap } = require('../dom/wrappers.js');
const { IMPORTANT, parse } = require('./declarations.js');
const { declarationsOf } = require('./style.js');
const { currentSheet } = require('./sheet.js');

/** @typedef {import('./declarations.js').Declarations} Declarations */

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

/** By tag. @type {Map<string, Declarations>} */
const defaults = new Map();

/** Set once something is animated. @type {{ apply?: (element: any, style: Declarations) => Declarations }} */
const motion = {};

const sheet = untilChanged(currentSheet);

/** Finding the elements in a state, such as `:checked`, takes a search of the page. */
const selectedBy = untilChanged((selector) => asksForState(selector) && new Set(selectByRule(selector)));

function isSelected(handle, selector) {
  const selected = selectedBy(selector);
  return selected ? selected.has(handle) : dom.matches(handle, selector);
}

/** Without what animations add. @type {(element: any) => Declarations} */
const restingStyleOf = untilChanged((element) => {
  const matching = sheet().rules.filter(({ selector }) => isSelected(handleOf(element), selector));
  const written = (rules) => [...rules.flatMap(({ declarations }) => [...declarations]), ...declarationsOf(element)];
  const style = new Map(defaultsFor(element.localName));
  if (isHiddenByDefault(element)) style.set('display', 'none');
  for (const [name, value] of written(matching)) style.set(name, value);
  // Among important declarations, the earlier layer wins.
  for (const [name, value] of written(matching.toSorted((a, b) => b.layer - a.layer))) {
    if (value.endsWith(IMPORTANT)) style.set(name, value.replace(IMPORTANT, ''));
  }
  return style;
});

/** @type {(element: any) => Declarations} */
const styleOf = untilChanged((element) => motion.apply?.(element, restingStyleOf(element)) ?? restingStyleOf(element));

/** The handles of the elements that a rule, the page's or the browser's, keeps from being seen. */
function hiddenByRules() {
  const hides = (style) => style.get('display')?.startsWith('none') || style.get('visibility')?.startsWith('hidden');
  const selectors = sheet().rules.flatMap((rule) => (hides(rule.declarations) ? [rule.selector] : []));
  const candidates = ['dialog, [popover], datalist', ...selectors].flatMap(selectByRule);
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

module.exports = { hiddenByRules, motion, restingStyleOf, sheet, styleOf };
