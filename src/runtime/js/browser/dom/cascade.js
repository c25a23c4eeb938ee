'use strict';
// The style that applies to an element: its own, over the plain rules of the page's `<style>`s.

const dom = require('host:dom');
const { IMPORTANT, declarationsOf, parse } = require('./style.js');
const { changes } = require('./tree.js');
const { handleOf } = require('./wrappers.js');

/** @typedef {{ selector: string, weight: number, declarations: Map<string, string> }} Rule */

/**
 * Keeps what `work` gives for each key until the page next changes.
 * @template T
 * @param {(key: any) => T} work
 * @returns {(key: any) => T}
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

/** @type {{ text: string, rules: Rule[] }} */
let sheet = { text: '', rules: [] };

/** Weakest first. */
const rules = untilChanged(() => {
  const text = dom.styleSheets();
  if (text !== sheet.text) sheet = { text, rules: parseRules(text).sort((a, b) => a.weight - b.weight) };
  return sheet.rules;
});

/** @type {(element: any) => Map<string, string>} */
const styleOf = untilChanged((element) => {
  const matching = rules(null).filter(({ selector }) => dom.matches(handleOf(element), selector));
  const all = [...matching.flatMap(({ declarations }) => [...declarations]), ...declarationsOf(element)];
  const important = all.filter(([, value]) => value.endsWith(IMPORTANT));
  return new Map([...all, ...important].map(([name, value]) => [name, value.replace(IMPORTANT, '')]));
});

/** At-rules, such as `@media`, are left out. */
function parseRules(text) {
  const found = [];
  let [depth, selectors] = [0, ''];
  for (const [, before, brace] of text.replace(/\/\*.*?\*\//gs, '').matchAll(/([^{}]*)([{}])/g)) {
    depth += brace === '{' ? 1 : -1;
    if (brace === '{' && depth === 1) selectors = before.slice(before.lastIndexOf(';') + 1).trim();
    if (brace === '{' || depth > 0 || selectors.startsWith('@')) continue;
    const declarations = parse(before);
    for (const selector of selectors.split(/,(?![^(]*\))/))
      found.push({ selector, weight: specificity(selector), declarations });
  }
  return found;
}

function specificity(selector) {
  const count = (pattern) => selector.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e6 + count(/[.[]|:(?!is|not|has)/g) * 1e3 + count(/(^|[\s>+~(])[a-z]/gi);
}

module.exports = { styleOf, untilChanged };
