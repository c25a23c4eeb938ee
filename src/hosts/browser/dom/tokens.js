'use strict';
// `classList` and `dataset`: two views of attributes.

const { defineInterface, failedTo, showAs } = require('../../web/globals/platform.js');
const { dictionary } = require('../window/dictionary.js');
const { domError } = require('./wrappers.js');

/** @type {WeakMap<object, [any, string]>} */
const owners = new WeakMap();

const ownerOf = (list) => /** @type {[any, string]} */ (owners.get(list));

class DOMTokenList {
  /** @returns {string} */
  get value() {
    const [element, name] = ownerOf(this);
    return element.getAttribute(name) ?? '';
  }

  set value(text) {
    const [element, name] = ownerOf(this);
    element.setAttribute(name, text);
  }

  get length() {
    return tokensOf(this).length;
  }

  item(index) {
    return tokensOf(this)[index] ?? null;
  }

  contains(token) {
    return tokensOf(this).includes(`${token}`);
  }

  add(...tokens) {
    write(this, [...tokensOf(this), ...checked(tokens, 'add')]);
  }

  remove(...tokens) {
    const removed = checked(tokens, 'remove');
    write(
      this,
      tokensOf(this).filter((token) => !removed.includes(token)),
    );
  }

  toggle(token, force = undefined) {
    const isThere = this.contains(checked([token], 'toggle')[0]);
    const isWanted = force === undefined ? !isThere : Boolean(force);
    if (isWanted !== isThere) this[isWanted ? 'add' : 'remove'](token);
    return isWanted;
  }

  replace(old, token) {
    if (!this.contains(old)) return false;
    write(
      this,
      tokensOf(this).map((each) => (each === old ? checked([token], 'replace')[0] : each)),
    );
    return true;
  }

  forEach(callback, self = undefined) {
    tokensOf(this).forEach((token, index) => callback.call(self, token, index, this));
  }

  entries() {
    return tokensOf(this).entries();
  }

  keys() {
    return tokensOf(this).keys();
  }

  values() {
    return tokensOf(this).values();
  }

  [Symbol.iterator]() {
    return this.values();
  }

  toString() {
    return this.value;
  }
}

class DOMStringMap {}

defineInterface(DOMTokenList, ['value']);
defineInterface(DOMStringMap);
showAs(DOMStringMap, (map) => ({ ...map }));

function tokenList(element, name) {
  const list = dictionary(new DOMTokenList(), {
    keys: () => Object.keys(tokensOf(list)),
    get: (key) => tokensOf(list)[Number(key)],
    set() {},
    delete() {},
  });
  owners.set(list, [element, name]);
  return list;
}

function dataset(element) {
  const attribute = (key) => `data-${toKebab(key)}`;
  return dictionary(new DOMStringMap(), {
    keys: () =>
      element
        .getAttributeNames()
        .filter((name) => name.startsWith('data-'))
        .map((name) => toCamel(name.slice(5))),
    get: (key) => element.getAttribute(attribute(key)) ?? undefined,
    set: (key, value) => element.setAttribute(attribute(key), value),
    delete: (key) => element.removeAttribute(attribute(key)),
  });
}

const toKebab = (name) =>
  name === name.toLowerCase() ? name : name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const toCamel = (name) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

/** @returns {string[]} */
const tokensOf = (list) => [...new Set(list.value.split(/\s+/).filter(Boolean))];

function write(list, tokens) {
  const [element, name] = ownerOf(list);
  if (tokens.length > 0 || element.hasAttribute(name)) list.value = [...new Set(tokens)].join(' ');
}

function checked(values, method) {
  const opening = failedTo('DOMTokenList', method);
  return values.map(String).map((token) => {
    if (token === '') throw domError('SyntaxError', opening, 'The token provided must not be empty.');
    if (!/\s/.test(token)) return token;
    const problem = `The token provided ('${token}') contains HTML space characters, which are not valid in tokens.`;
    throw domError('InvalidCharacterError', opening, problem);
  });
}

module.exports = { DOMStringMap, DOMTokenList, dataset, toCamel, tokenList };
