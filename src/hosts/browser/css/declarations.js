'use strict';
// A block of CSS declarations, kept as a map from each longhand to its value.
// A shorthand that cannot be taken apart is kept whole, under its own name.

const { unsupported } = require('host:core');
const { holds, isSelector, parseDeclarations } = require('host:css');
const LONGHANDS = require('../survey/longhands.js');
const SHORTHANDS = require('../survey/shorthands.js');
const { owners, shorthands } = require('./shorthands.js');
const { WIDE_KEYWORD, normalize } = require('./values.js');

/** @typedef {Map<string, string>} Declarations */

const IMPORTANT = ' !important';

const isProperty = (name) => name.startsWith('--') || Object.hasOwn(LONGHANDS, name) || Object.hasOwn(SHORTHANDS, name);
const partsOf = (name) => SHORTHANDS[name]?.split(' ') ?? [];

/** `-webkit-transform` is `transform`, and `COLOR` is `color`. */
function canonical(written) {
  const name = written.startsWith('--') ? written : written.toLowerCase();
  return Object.hasOwn(SHORTHANDS, name) && !SHORTHANDS[name].includes(' ') ? SHORTHANDS[name] : name;
}

const parse = (text) => declarationsFrom(parseDeclarations(text));

/**
 * @param {import('host:css').Declaration[]} written
 * @returns {Declarations}
 */
function declarationsFrom(written) {
  const declarations = new Map();
  for (const [name, value, isImportant] of written.toSorted((a, b) => Number(a[2]) - Number(b[2]))) {
    if (value !== '') declare(declarations, canonical(name), value, isImportant);
  }
  return declarations;
}

/**
 * An empty value removes the property, and one that is not valid does nothing.
 * @param {Declarations} declarations
 */
function declare(declarations, name, value, isImportant = false) {
  const entries = value === '' ? [] : isProperty(name) && expand(name, value);
  if (!entries) return;
  for (const old of [name, ...partsOf(name)]) if (!entries.some(([part]) => part === old)) declarations.delete(old);
  for (const [part, text] of entries) declarations.set(part, isImportant ? text + IMPORTANT : text);
}

/** @returns {string[][] | undefined} */
function expand(name, value) {
  const shorthand = shorthands.get(name);
  const isWide = WIDE_KEYWORD.test(value);
  const values = isWide ? shorthand?.parts.map(() => value) : !value.includes('var(') && shorthand?.take(value);
  const written = shorthand && values ? shorthand.parts.map((part, index) => [part, values[index]]) : [[name, value]];
  const entries = written.map(([part, text]) => [part, normalize(part, text) ?? '']);
  return entries.every(([, text]) => text !== '') ? entries : undefined;
}

/**
 * With its ` !important`, if it has one.
 * @param {Declarations} declarations
 */
function valueOf(declarations, name) {
  const own = declarations.get(name) ?? joined(declarations, name);
  const whole = own === '' && [...declarations.keys()].find((other) => partsOf(other).includes(name));
  return whole ? unsupported(`${name} as a part of "${whole}: ${declarations.get(whole)}"`) : own;
}

function joined(declarations, name) {
  const shorthand = shorthands.get(name);
  if (!shorthand?.parts.every((part) => declarations.has(part))) return '';
  const marked = shorthand.parts.map((part) => declarations.get(part));
  const isImportant = marked[0].endsWith(IMPORTANT);
  if (marked.some((value) => value.endsWith(IMPORTANT) !== isImportant)) return '';
  const values = marked.map((value) => value.replace(IMPORTANT, ''));
  const isWide = WIDE_KEYWORD.test(values[0]) && values.every((value) => value === values[0]);
  const text = isWide ? values[0] : shorthand.join(values);
  return text && isImportant ? text + IMPORTANT : text;
}

/** @param {Declarations} declarations */
function serialize(declarations) {
  const written = new Set();
  const isWhole = (name) =>
    !shorthands.get(name)?.parts.some((part) => written.has(part)) && joined(declarations, name);
  let text = '';
  for (const [longhand, value] of declarations) {
    if (written.has(longhand)) continue;
    const owner = owners.get(longhand)?.find(isWhole);
    text += owner ? ` ${owner}: ${joined(declarations, owner)};` : ` ${longhand}: ${value};`;
    if (owner) shorthands.get(owner)?.parts.forEach((part) => written.add(part));
  }
  return text.slice(1);
}

/** The property that a member such as `backgroundColor` stands for, if there is one. */
function propertyFor(key) {
  const dashed = key === 'cssFloat' ? 'float' : key.replace(/^webkit|[A-Z]/g, (start) => `-${start.toLowerCase()}`);
  return isProperty(dashed) && !dashed.startsWith('--') ? canonical(dashed) : undefined;
}

/** One term of `@supports`. @param {string} term */
function isSupported(term) {
  const inside = term.slice(term.indexOf('(') + 1, -1);
  return term.startsWith('selector(') ? isSelector(inside) : term.startsWith('(') && parse(inside).size > 0;
}

/** @param {string} nameOrCondition */
function supports(nameOrCondition, value = undefined) {
  if (value !== undefined) return isSupported(`(${nameOrCondition}: ${value})`);
  return Boolean(holds(`(${nameOrCondition})`, isSupported));
}

module.exports = {
  IMPORTANT,
  canonical,
  declarationsFrom,
  declare,
  isSupported,
  parse,
  partsOf,
  propertyFor,
  serialize,
  supports,
  valueOf,
};
