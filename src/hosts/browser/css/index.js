'use strict';
// The window's ways into CSS.

const { failedTo, lacking } = require('../../web/globals/platform.js');
const { Element } = require('../dom/index.js');
const { measure } = require('../dom/rendering.js');
const { identifier } = require('../dom/queries.js');
const { domError } = require('../dom/wrappers.js');
const LONGHANDS = require('../survey/longhands.js');
const { styleOf } = require('./cascade.js');
const { computed, matrixOf } = require('./computed.js');
const { canonical, partsOf, supports, valueOf } = require('./declarations.js');
const { shorthands } = require('./shorthands.js');
const { CSSStyleDeclaration, owners, styleFor } = require('./style.js');

class ComputedStyle extends CSSStyleDeclaration {
  get cssText() {
    return '';
  }

  getPropertyValue(name) {
    const element = owners.get(this);
    return element.isConnected ? resolved(element, canonical(`${name}`)) : '';
  }

  setProperty(name) {
    const opening = `Failed to set a named property '${name}' on 'CSSStyleDeclaration':`;
    const problem = `These styles are computed, and therefore the '${name}' property is read-only.`;
    throw domError('NoModificationAllowedError', opening, problem);
  }

  [Symbol.iterator]() {
    return Object.keys(LONGHANDS).values();
  }
}

function getComputedStyle(element, pseudoElement = '') {
  if (!(element instanceof Element)) {
    throw new TypeError(`${failedTo('Window', 'getComputedStyle')} parameter 1 is not of type 'Element'.`);
  }
  if (pseudoElement) require('host:core').unsupported(`the style of ${pseudoElement}`);
  return styleFor(element, ComputedStyle);
}

/** Sizes and transforms are given as they turn out, and not as they were written. */
function resolved(element, name) {
  const { isInline, isRendered, sizeOf } = measure();
  const [shorthand, parts] = [shorthands.get(name), partsOf(name)];
  if (shorthand) return shorthand.join(shorthand.parts.map((part) => resolved(element, part)));
  const value = valueOf(styleOf(element), name);
  if (parts.length > 0) return value || [...new Set(parts.map((part) => computed(element, part)))].join(' ');
  if ((name === 'width' || name === 'height') && isRendered(element) && !isInline(element)) {
    return `${sizeOf(element, computed(element, 'box-sizing').replace('-box', ''))[name]}px`;
  }
  const text = computed(element, name);
  return name === 'transform' && text !== 'none'
    ? `matrix(${matrixOf(text, sizeOf(element, 'border')).join(', ')})`
    : text;
}

const CSS = { escape: identifier, supports };
lacking(CSS, 'CSS', 'deg em ms number percent px registerProperty rem s');

module.exports = { CSS, CSSStyleDeclaration, getComputedStyle };
