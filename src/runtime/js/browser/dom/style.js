'use strict';
// `element.style`, which is a view of the `style` attribute. Style sheets are not applied.

const { defineInterface } = require('../../web/platform.js');
const { dictionary } = require('../dictionary.js');
const { toCamel, toKebab } = require('./tokens.js');

/** A bare number is no value for these, unless it is zero. */
const LENGTHS = /^((min-|max-)?(width|height)|top|left|right|bottom|font-size|(margin|padding)(-\w+)?)$/;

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
    return declarationsOf(owners.get(this)).get(name) ?? '';
  }

  /** A value that changes nothing is no mutation. */
  setProperty(name, value) {
    const element = owners.get(this);
    const [declarations, text] = [declarationsOf(element), normalize(name, `${value ?? ''}`)];
    if (text === undefined || text === (declarations.get(name) ?? '')) return;
    if (text === '') declarations.delete(name);
    else declarations.set(name, text);
    element.setAttribute('style', serialize(declarations));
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
    get: (key) => (key === 'then' ? undefined : style.getPropertyValue(toKebab(key))),
    set: (key, value) => value === 'undefined' || style.setProperty(toKebab(key), value === 'null' ? '' : value),
    delete() {},
  });
  owners.set(style, element);
  return style;
}

/** @returns {Map<string, string>} */
const declarationsOf = (element) => parse(element.getAttribute('style') ?? '');

const serialize = (declarations) => [...declarations].map(([name, value]) => `${name}: ${value};`).join(' ');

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
  if (LENGTHS.test(name) && /^(-?[\d.]+|NaN.*|undefined.*)$/.test(value))
    return Number(value) === 0 ? '0px' : undefined;
  return value.replace(/(?<![\w(])#([\da-f]{6}|[\da-f]{3})\b/gi, (_, hex) => {
    const pairs = hex.length === 3 ? [...hex].map((digit) => digit + digit) : hex.match(/../g);
    return `rgb(${pairs.map((pair) => parseInt(pair, 16)).join(', ')})`;
  });
}

module.exports = { declarationsOf, inlineStyle };
