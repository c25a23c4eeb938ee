'use strict';
// `element.style`, which is a view of the `style` attribute.

const dom = require('host:dom');
const { defineInterface } = require('../../web/platform.js');
const { dictionary } = require('../dictionary.js');
const { extrasOf } = require('./node.js');
const { toCamel, toKebab } = require('./tokens.js');

/** A bare number is no value for these, unless it is zero. */
const LENGTHS = /^((min-|max-)?(width|height)|top|left|right|bottom|font-size|(margin|padding)(-\w+)?)$/;

const IMPORTANT = ' !important';

/** @type {WeakMap<object, any>} */
const owners = new WeakMap();

class CSSStyleDeclaration {
  get cssText() {
    return serialize(declarationsOf(owners.get(this)));
  }

  set cssText(text) {
    owners.get(this).setAttribute('style', serialize(parse(`${text}`)));
  }

  get length() {
    return declarationsOf(owners.get(this)).size;
  }

  getPropertyValue(name) {
    return declarationsOf(owners.get(this)).get(name)?.replace(IMPORTANT, '') ?? '';
  }

  getPropertyPriority(name) {
    return declarationsOf(owners.get(this)).get(name)?.endsWith(IMPORTANT) ? 'important' : '';
  }

  item(index) {
    return [...declarationsOf(owners.get(this)).keys()][index] ?? '';
  }

  /** A value that changes nothing is no mutation. */
  setProperty(name, value, priority = '') {
    const element = owners.get(this);
    const declarations = declarationsOf(element);
    const text = normalize(name, `${value ?? ''}${value && priority ? IMPORTANT : ''}`);
    if (text === undefined || text === (declarations.get(name) ?? '')) return;
    if (text === '') declarations.delete(name);
    else declarations.set(name, text);
    extrasOf(element).parsedStyle.text = serialize(declarations);
    element.setAttribute('style', extrasOf(element).parsedStyle.text);
  }

  removeProperty(name) {
    const old = this.getPropertyValue(name);
    this.setProperty(name, '');
    return old;
  }
}

defineInterface(CSSStyleDeclaration, ['cssText']);

function inlineStyle(element) {
  const style = dictionary(new CSSStyleDeclaration(), {
    keys: () => [...declarationsOf(element).keys()].map(toCamel),
    get(key) {
      if (key === 'then') return undefined;
      return /^\d/.test(key) ? style.item(key) : style.getPropertyValue(toKebab(key));
    },
    set: (key, value) => value === 'undefined' || style.setProperty(toKebab(key), value === 'null' ? '' : value),
    delete() {},
  });
  owners.set(style, element);
  return style;
}

/**
 * The attribute is parsed again only when it has changed.
 * @returns {Map<string, string>}
 */
function declarationsOf(element) {
  const text = element.getAttribute('style') ?? '';
  const extras = extrasOf(element);
  if (extras.parsedStyle?.text !== text) extras.parsedStyle = { text, declarations: parse(text) };
  return extras.parsedStyle.declarations;
}

function serialize(declarations) {
  let text = '';
  declarations.forEach((value, name) => (text += ` ${name}: ${value};`));
  return text.slice(1);
}

function parse(text) {
  const declarations = new Map();
  for (const [, written, value] of text.matchAll(/([\w-]+)\s*:((?:\([^)]*\)|[^;])*)/g)) {
    const name = written.startsWith('--') ? written : written.toLowerCase();
    const normal = normalize(name, value);
    if (normal) declarations.set(name, normal);
  }
  return declarations;
}

/** The value as Chromium gives it back; nothing, if it is not valid. */
function normalize(name, written) {
  const value = written.trim();
  if (name.startsWith('--')) return value;
  if (/^(-?[1-9]\d*(px|%)|)$/.test(value)) return value;
  if (/!\s*important$/i.test(value)) return normalize(name, value.replace(/!\s*important$/i, ''))?.concat(IMPORTANT);
  if (/NaN|undefined/.test(value) || (LENGTHS.test(name) && /^-?[\d.]*[1-9][\d.]*$/.test(value))) return undefined;
  if (/(^|-)color$/.test(name) && /^[a-z]+$/i.test(value)) return isColorName(value) ? value.toLowerCase() : undefined;
  if (/url\(|["']/.test(value)) return value;
  const tidy = value
    .replace(/\s*,\s*/g, ', ')
    .replace(/(?<![\w#.-])(-?(?:\d*\.)?\d+)([a-z%]*)(?![\w.])/gi, (_, number, unit) => {
      const isBareZero = unit === '' && Number(number) === 0 && LENGTHS.test(name) && !value.includes('(');
      return `${Number(Number(number).toPrecision(6))}${isBareZero ? 'px' : unit.toLowerCase()}`;
    });
  return tidy.replace(/(?<![\w(])#([\da-f]{6}|[\da-f]{3})\b/gi, (_, hex) => {
    const pairs = hex.length === 3 ? [...hex].map((digit) => digit + digit) : hex.match(/../g);
    return `rgb(${pairs.map((pair) => parseInt(pair, 16)).join(', ')})`;
  });
}

const isColorName = (word) =>
  dom.namedColor(word) !== undefined || /^(transparent|currentcolor|inherit|initial|unset|revert)$/i.test(word);

module.exports = { IMPORTANT, declarationsOf, inlineStyle, parse };
