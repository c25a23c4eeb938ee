'use strict';
// The members of an element's class that stand for attributes.

const dom = require('host:dom');
const { defineInterface } = require('../../web/globals/platform.js');
const { nameTheRest } = require('../globals/lacking.js');
const INTERFACES = require('../survey/interfaces.js');
const tree = require('./tree.js');
const { classes, handleOf, wrap } = require('./wrappers.js');

const ATTRIBUTE_NAMES = {
  acceptCharset: 'accept-charset',
  className: 'class',
  defaultChecked: 'checked',
  defaultSelected: 'selected',
  defaultValue: 'value',
  encoding: 'enctype',
  htmlFor: 'for',
  httpEquiv: 'http-equiv',
};

/**
 * Makes a class that of its tags, and gives it the rest of Chromium's members: those that stand
 * for an attribute work, and the others are named when they are used.
 * @param {Function} Class
 */
function defineElement(Class) {
  const { prototype, name } = Class;
  const { tags, reflected = {}, addresses = '' } = INTERFACES[name];
  const isMissing = (property) => property !== '' && !Object.hasOwn(prototype, property);
  for (const property of Object.keys(reflected).filter(isMissing)) reflect(prototype, property, reflected[property]);
  for (const property of addresses.split(' ').filter(isMissing)) reflect(prototype, property, '', toAddress);
  defineInterface(Class);
  nameTheRest(prototype, name);
  for (const tag of tags?.split(' ') ?? []) classes.set(tag, Class);
}

function toAddress(text) {
  return require('../../web/url/index.js').URL.parse(text, wrap(0).URL)?.toString() ?? text;
}

/**
 * @param {string | number | false | null} fallback `false` for a flag, else the value when it is absent
 * @param {(text: string) => unknown} [convert]
 */
function reflect(prototype, property, fallback, convert = typeof fallback === 'number' ? parseFloat : String) {
  const name =
    ATTRIBUTE_NAMES[property] ?? (property.startsWith('aria') ? `aria-${property.slice(4)}` : property).toLowerCase();
  Object.defineProperty(prototype, property, {
    get() {
      const value = dom.attribute(handleOf(this), name);
      return value === undefined ? fallback : fallback === false || convert(value);
    },
    set(value) {
      const isAbsent = fallback === false ? !value : fallback === null && value == null;
      tree.setAttribute(this, name, isAbsent ? null : fallback === false ? '' : `${value}`);
    },
    configurable: true,
  });
}

module.exports = { defineElement };
