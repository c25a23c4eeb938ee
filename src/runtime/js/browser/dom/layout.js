'use strict';
// In place of layout: sizes and offsets are those that inline styles give in pixels.

const dom = require('host:dom');
const { innerHeight, innerWidth } = require('../device.js');
const { dictionary } = require('../dictionary.js');
const { declarationsOf } = require('./style.js');
const { toKebab } = require('./tokens.js');
const { handleOf, lineage } = require('./wrappers.js');

const BODY_MARGIN = 8;
const LINE_HEIGHT = 18;
const INLINE_TAGS = /^(a|b|code|em|i|img|label|small|span|strong|u)$/;
const UNSEEN_TAGS = /^(head|script|style|template|title|link|meta)$/;
const DEFAULTS = { opacity: '1', visibility: 'visible', position: 'static', transform: 'none', color: 'rgb(0, 0, 0)' };

const elementsAround = (element) => lineage(element).filter((node) => node.getAttribute);
const pixels = (value) =>
  /^-?[\d.]+(px|vh)/.test(value ?? '') ? parseFloat(value) * (value.includes('vh') ? innerHeight / 100 : 1) : undefined;

function displayOf(element) {
  const isHidden = element.hasAttribute('hidden') || UNSEEN_TAGS.test(element.localName);
  return (
    declarationsOf(element).get('display') ??
    (isHidden ? 'none' : INLINE_TAGS.test(element.localName) ? 'inline' : 'block')
  );
}

function isRendered(element) {
  return element.isConnected && elementsAround(element).every((each) => displayOf(each) !== 'none');
}

/**
 * Without a style that says otherwise, a box is as wide as its parent, and one line high if it has text.
 * @param {any} element
 * @param {string} box `content`, `padding` or `border`
 */
function sizeOf(element, box) {
  if (!isRendered(element)) return { width: 0, height: 0 };
  const width = elementsAround(element).reduceRight((available, each) => {
    const given = declarationsOf(each).get('width');
    const share = given?.endsWith('%') ? parseFloat(given) / 100 : 1;
    return pixels(given) ?? available * share - (each.localName === 'body' ? 2 * BODY_MARGIN : 0);
  }, innerWidth);
  const style = declarationsOf(element);
  const height = pixels(style.get('height')) ?? (dom.visibleText(handleOf(element)) ? LINE_HEIGHT : 0);
  const [padding, border] = [pixels(style.get('padding')) ?? 0, pixels(style.get('border')) ?? 0];
  const frames = { content: 0, padding: 2 * padding, border: 2 * (padding + border) };
  const extra = frames[box] - (style.get('box-sizing') === 'border-box' ? frames.border : 0);
  return { width: width + extra, height: height + extra };
}

/**
 * @param {any} element
 * @param {Map<object, number>} [stacked] what earlier calls have worked out, if nothing has changed since
 */
function rectOf(element, stacked = new Map()) {
  if (!isRendered(element)) return rect(0, 0, { width: 0, height: 0 });
  let [x, y] = [BODY_MARGIN, BODY_MARGIN];
  for (const each of elementsAround(element)) {
    const style = declarationsOf(each);
    const offset = (side) => (pixels(style.get(side)) ?? 0) + (pixels(style.get(`margin-${side}`)) ?? 0);
    if (!stacked.has(each)) stack(each.parentNode, stacked);
    x += offset('left');
    y += offset('top') + (stacked.get(each) ?? 0);
  }
  return rect(x, y, sizeOf(element, 'border'));
}

/** Puts each block among the children below those before it. */
function stack(parent, stacked) {
  let top = 0;
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    const isInFlow = !/absolute|fixed/.test(declarationsOf(child).get('position') ?? '');
    stacked.set(child, isInFlow ? top : 0);
    if (isInFlow && !displayOf(child).startsWith('inline')) top += sizeOf(child, 'border').height;
  }
}

function rect(x, y, { width, height }) {
  return { x, y, width, height, top: y, right: x + width, bottom: y + height, left: x };
}

const viewport = () => rect(0, 0, { width: innerWidth, height: innerHeight });

function computedStyle(element) {
  const getPropertyValue = (name) => {
    if (name === 'display') return displayOf(element);
    if ((name === 'width' || name === 'height') && isRendered(element)) return `${sizeOf(element, 'content')[name]}px`;
    return declarationsOf(element).get(name) ?? DEFAULTS[name] ?? '';
  };
  const entries = { keys: () => [], get: (key) => getPropertyValue(toKebab(key)), set() {}, delete() {} };
  return dictionary(Object.create({ getPropertyValue }), entries);
}

module.exports = { computedStyle, isRendered, rect, rectOf, sizeOf, viewport };
