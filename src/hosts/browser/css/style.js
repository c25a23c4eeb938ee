'use strict';
// `element.style`, which is a view of the `style` attribute.

const { defineInterface } = require('../../web/globals/platform.js');
const { extrasOf } = require('../dom/node.js');
const { setAttribute, unwrittenStyles } = require('../dom/tree.js');
const { handleOf } = require('../dom/wrappers.js');
const { IMPORTANT, canonical, declare, parse, propertyFor, serialize, valueOf } = require('./declarations.js');

/** @type {WeakMap<object, any>} */
const owners = new WeakMap();

class CSSStyleDeclaration {
  get cssText() {
    return serialize(declarationsOf(owners.get(this)));
  }

  set cssText(text) {
    write(owners.get(this), parse(`${text ?? ''}`));
  }

  get length() {
    return [...this].length;
  }

  getPropertyValue(name) {
    return valueOf(declarationsOf(owners.get(this)), canonical(`${name}`)).replace(IMPORTANT, '');
  }

  getPropertyPriority(name) {
    return valueOf(declarationsOf(owners.get(this)), canonical(`${name}`)).endsWith(IMPORTANT) ? 'important' : '';
  }

  item(index) {
    return [...this][index] ?? '';
  }

  /** A value that changes nothing is no mutation. */
  setProperty(name, value, priority = '') {
    const [element, text] = [owners.get(this), value === null ? '' : `${value}`.trim()];
    if (/^[^"'(]*[;!]/.test(text)) return;
    const before = declarationsOf(element);
    const after = new Map(before);
    declare(after, canonical(`${name}`), text, priority !== '');
    let isChanged = after.size !== before.size;
    after.forEach((now, part) => (isChanged ||= now !== before.get(part)));
    if (isChanged) write(element, after);
  }

  removeProperty(name) {
    const old = this.getPropertyValue(name);
    this.setProperty(name, '');
    return old;
  }

  [Symbol.iterator]() {
    return declarationsOf(owners.get(this)).keys();
  }
}

defineInterface(CSSStyleDeclaration, ['cssText']);

/** @type {Map<string, string | undefined>} */
const properties = new Map();

function propertyOf(key) {
  if (typeof key !== 'string') return undefined;
  if (!properties.has(key)) properties.set(key, propertyFor(key));
  return properties.get(key);
}

/** Gives a declaration a member for each CSS property. Any other member is an ordinary one. */
const BY_NAME = {
  get(base, key, style) {
    const name = propertyOf(key);
    if (name) return style.getPropertyValue(name);
    return typeof key === 'string' && /^\d+$/.test(key) ? style.item(key) || undefined : Reflect.get(base, key, style);
  },
  set(base, key, value, style) {
    const name = propertyOf(key);
    if (!name) return Reflect.set(base, key, value, style);
    style.setProperty(name, value);
    return true;
  },
  has: (base, key) => propertyOf(key) !== undefined || key in base,
};

/** @param {any} element */
function styleFor(element, Kind = CSSStyleDeclaration) {
  const style = new Proxy(new Kind(), BY_NAME);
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

function write(element, declarations) {
  const text = serialize(declarations);
  extrasOf(element).parsedStyle = { text, declarations };
  const isNew = !element.hasAttribute('style');
  setAttribute(element, 'style', text);
  if (isNew) unwrittenStyles.add(handleOf(element));
}

module.exports = { CSSStyleDeclaration, declarationsOf, owners, styleFor };
