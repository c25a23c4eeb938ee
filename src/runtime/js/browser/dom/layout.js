'use strict';
// In place of layout: blocks stand one below the other, at the sizes that their styles give.

const dom = require('host:dom');
const { innerHeight, innerWidth } = require('../device.js');
const { dictionary } = require('../dictionary.js');
const { styleOf, untilChanged } = require('./cascade.js');
const { toKebab } = require('./tokens.js');
const { lineage } = require('./wrappers.js');

const BODY_MARGIN = 8;
const LINE_HEIGHT = 18;
const UNITS = { px: 1, em: 16, rem: 16, vh: innerHeight / 100, vw: innerWidth / 100 };
const SIDES = ['top', 'right', 'bottom', 'left'];

/** What is nested deeper than this in an element adds nothing to its height. */
const DEEPEST = 50;

/** @type {[RegExp, string][]} */
const DISPLAYS = [
  [/^(head|script|style|template|title|link|meta)$/, 'none'],
  [/^(a|b|code|em|i|img|label|small|span|strong|u)$/, 'inline'],
  [/^(button|input|select|textarea)$/, 'inline-block'],
  [/^li$/, 'list-item'],
];
const INHERITED = { color: 'rgb(0, 0, 0)', 'font-size': '16px', 'font-weight': '400', visibility: 'visible' };
const DEFAULTS = { 'background-color': 'rgba(0, 0, 0, 0)', opacity: '1', position: 'static', transform: 'none' };

const elementsAround = (element) => lineage(element).filter((node) => node.getAttribute);
const isInFlow = (element) => !/absolute|fixed/.test(styleOf(element).get('position') ?? '');

/** @param {number} [whole] what a percentage is of */
function pixels(value, whole = undefined) {
  const [, number, unit] = /(-?[\d.]+)(px|r?em|v[hw]|%)/.exec(value ?? '') ?? [];
  const size = Number(number) * (unit === '%' ? Number(whole) / 100 : UNITS[unit]);
  return Number.isNaN(size) ? undefined : size;
}

/** The width of the margin, border or padding on each side, clockwise from the top. */
function edges(element, kind) {
  const style = styleOf(element);
  const given = kind === 'border' ? [style.get('border-width') ?? style.get(kind)] : style.get(kind)?.split(' ');
  const fallback = kind === 'margin' && element.localName === 'body' && !given ? BODY_MARGIN : 0;
  return SIDES.map((side, index) => {
    const value = style.get(`${kind}-${side}`) ?? given?.[index] ?? given?.[index - 2] ?? given?.[0];
    return pixels(value) ?? fallback;
  });
}

/** How much wider and higher than the content the edges of these kinds make a box. */
function frame(element, ...kinds) {
  const sum = (a, b) => kinds.map((kind) => edges(element, kind)).reduce((total, it) => total + it[a] + it[b], 0);
  return { width: sum(1, 3), height: sum(0, 2) };
}

function displayOf(element) {
  const { localName } = element;
  const isHidden = element.hasAttribute('hidden') || (localName === 'dialog' && !element.open);
  const usual = isHidden ? 'none' : (DISPLAYS.find(([tags]) => tags.test(localName))?.[1] ?? 'block');
  return styleOf(element).get('display') ?? usual;
}

function isRendered(element) {
  return element.isConnected && elementsAround(element).every((each) => displayOf(each) !== 'none');
}

/**
 * The width or height of the content, if a style gives it.
 * @param {number} [whole]
 */
function givenSize(element, dimension, whole = undefined) {
  const size = pixels(styleOf(element).get(dimension), whole);
  if (size === undefined || styleOf(element).get('box-sizing') !== 'border-box') return size;
  return Math.max(0, size - frame(element, 'padding', 'border')[dimension]);
}

const contentWidth = untilChanged((element) =>
  elementsAround(element).reduceRight(
    (room, each) => givenSize(each, 'width', room) ?? room - frame(each, 'padding', 'border', 'margin').width,
    innerWidth,
  ),
);

let depth = 0;

const contentHeight = untilChanged((element) => {
  const { parentElement } = element;
  const given = givenSize(element, 'height', parentElement ? givenSize(parentElement, 'height') : innerHeight);
  return given ?? (depth < DEEPEST ? stack(element).height : 0);
});

/** Where each child stands. A run of text and inline elements is one line, and margins do not collapse. */
const stack = untilChanged((parent) => {
  const tops = new Map();
  let [height, line] = [0, 0];
  depth++;
  for (let child = parent.firstChild; child; child = child.nextSibling) {
    const display = child.getAttribute ? displayOf(child) : 'none';
    if (child.nodeName === '#text' && child.data.trim()) line = Math.max(line, LINE_HEIGHT);
    if (display === 'none' || !isInFlow(child)) continue;
    const isInline = display.startsWith('inline');
    if (!isInline) [height, line] = [height + line, 0];
    tops.set(child, height);
    const own = contentHeight(child) + frame(child, 'padding', 'border', 'margin').height;
    if (isInline) line = Math.max(line, own);
    else height += own;
  }
  depth--;
  return { tops, height: height + line };
});

/**
 * @param {any} element
 * @param {string} box `content`, `padding` or `border`
 */
function sizeOf(element, box) {
  if (!isRendered(element)) return { width: 0, height: 0 };
  const extra = frame(element, ...{ content: [], padding: ['padding'], border: ['padding', 'border'] }[box]);
  return { width: contentWidth(element) + extra.width, height: contentHeight(element) + extra.height };
}

/** The content box, measured from the corner of the padding box. */
function contentRectOf(element) {
  const [top, , , left] = isRendered(element) ? edges(element, 'padding') : [0, 0, 0, 0];
  return rect(left, top, sizeOf(element, 'content'));
}

function rectOf(element) {
  if (!isRendered(element)) return rect(0, 0, { width: 0, height: 0 });
  let [x, y] = [0, 0];
  for (const each of elementsAround(element)) {
    const [style, parent] = [styleOf(each), each.parentElement];
    const isPositioned = (style.get('position') ?? 'static') !== 'static';
    const around = [
      edges(each, 'margin'),
      ...(each === element ? [] : [edges(each, 'border'), edges(each, 'padding')]),
    ];
    const [left, top] = ['left', 'top'].map((side) => (isPositioned ? pixels(style.get(side)) : undefined));
    x += around.reduce((sum, sides) => sum + sides[3], left ?? 0);
    y += around.reduce((sum, sides) => sum + sides[0], top ?? 0);
    if (parent) y += stack(parent).tops.get(each) ?? 0;
    if (!isInFlow(each) && (left ?? top) !== undefined && offsetParentOf(each)?.localName === 'body') break;
  }
  return rect(x, y, sizeOf(element, 'border'));
}

function offsetParentOf(element) {
  const isAnchor = (each) => each.localName === 'body' || (styleOf(each).get('position') ?? 'static') !== 'static';
  return elementsAround(element).slice(1).find(isAnchor) ?? null;
}

function offsetOf(element) {
  const parent = isRendered(element) ? offsetParentOf(element) : null;
  const [own, origin] = [rectOf(element), parent && parent.localName !== 'body' ? rectOf(parent) : viewport()];
  return { parent, left: Math.round(own.x - origin.x), top: Math.round(own.y - origin.y) };
}

function rect(x, y, { width, height }) {
  return { x, y, width, height, top: y, right: x + width, bottom: y + height, left: x };
}

const viewport = () => rect(0, 0, { width: innerWidth, height: innerHeight });

function computedValue(element, name) {
  if (name === 'display') return displayOf(element);
  const box = styleOf(element).get('box-sizing') === 'border-box' ? 'border' : 'content';
  if ((name === 'width' || name === 'height') && isRendered(element)) return `${sizeOf(element, box)[name]}px`;
  const sources = name in INHERITED || name.startsWith('--') ? elementsAround(element) : [element];
  const value = sources.map((each) => styleOf(each).get(name)).find(Boolean) ?? INHERITED[name] ?? DEFAULTS[name] ?? '';
  const color = name.endsWith('color') && dom.namedColor(value);
  return color ? `rgb(${color.join(', ')})` : value;
}

function computedStyle(element) {
  const getPropertyValue = (name) => computedValue(element, name);
  const entries = { keys: () => [], get: (key) => getPropertyValue(toKebab(key)), set() {}, delete() {} };
  return dictionary(Object.create({ getPropertyValue }), entries);
}

module.exports = { computedStyle, contentRectOf, isRendered, offsetOf, rect, rectOf, sizeOf, viewport };
