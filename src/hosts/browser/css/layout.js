'use strict';
// In place of layout: blocks stand one below the other, at the sizes that their styles give.

const { note } = require('host:core');
const { innerHeight, innerWidth } = require('../window/device.js');
const { extrasOf } = require('../dom/node.js');
const { untilChanged } = require('../dom/tree.js');
const { lineage } = require('../dom/wrappers.js');
const { DOMRect } = require('../dom/geometry.js');
const { styleOf } = require('./cascade.js');
const { computed, matrixOf, pixels } = require('./computed.js');
const { SIDES } = require('./shorthands.js');

const LINE_HEIGHT = 18;
const NOTHING = { width: 0, height: 0 };

/** What is nested deeper than this in an element adds nothing to its height. */
const DEEPEST = 50;

const elementsAround = (element) => lineage(element).filter((node) => node.getAttribute);
const displayOf = (element) => styleOf(element).get('display') ?? '';
const positionOf = (element) => styleOf(element).get('position') ?? 'static';
const isInFlow = (element) => !/absolute|fixed/.test(positionOf(element));
const isRoot = (element) => element.localName === 'html';

/** It flows with the text, and has no box of its own to give a size to. */
const isInline = (element) => displayOf(element) === 'inline' && element.localName !== 'img' && isInFlow(element);

/** It cuts off what does not fit, and can be scrolled. */
const clips = (element) => /auto|scroll|hidden/.test(computed(element, 'overflow-x') + computed(element, 'overflow-y'));

/** How far an element has been scrolled. The root stands for the window. */
const scrollOf = (element) => extrasOf(element).scroll ?? { left: 0, top: 0 };

/** @param {number} [whole] */
const lengthOf = (element, name, whole = undefined) =>
  styleOf(element).has(name) ? pixels(computed(element, name), whole) : undefined;

/** The width of the margin, border or padding on each side, clockwise from the top. */
function edges(element, kind) {
  return SIDES.map((side) => lengthOf(element, kind === 'border' ? `border-${side}-width` : `${kind}-${side}`) ?? 0);
}

/** How much wider and higher than the content the edges of these kinds make a box. */
function frame(element, ...kinds) {
  const all = kinds.map((kind) => edges(element, kind));
  const sum = (a, b) => all.reduce((total, it) => total + it[a] + it[b], 0);
  return { width: sum(1, 3), height: sum(0, 2) };
}

function isRendered(element) {
  return element.isConnected && elementsAround(element).every((each) => displayOf(each) !== 'none');
}

/**
 * The width or height of the content, if the style `name` gives it.
 * @param {number} [whole]
 */
function givenSize(element, name, whole = undefined) {
  const size = isInline(element) ? undefined : lengthOf(element, name, whole);
  if (size === undefined || styleOf(element).get('box-sizing') !== 'border-box') return size;
  return Math.max(0, size - frame(element, 'padding', 'border')[name.replace(/^m..-/, '')]);
}

/** @param {() => number} natural */
function contentSize(element, dimension, whole, natural) {
  const [least = 0, size = natural(), most = Infinity] = ['min-', '', 'max-'].map((bound) =>
    givenSize(element, bound + dimension, whole),
  );
  return Math.max(least, Math.min(size, most));
}

const contentWidth = untilChanged((element) =>
  elementsAround(element).reduceRight(
    (room, each) => contentSize(each, 'width', room, () => room - frame(each, 'padding', 'border', 'margin').width),
    innerWidth,
  ),
);

let depth = 0;

const contentHeight = untilChanged((element) => {
  const { parentElement } = element;
  const whole = parentElement ? givenSize(parentElement, 'height') : innerHeight;
  return contentSize(element, 'height', whole, () => (depth < DEEPEST ? stack(element).height : 0));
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
    const isInLine = display.startsWith('inline');
    if (!isInLine) [height, line] = [height + line, 0];
    tops.set(child, height);
    const own = contentHeight(child) + frame(child, 'padding', 'border', 'margin').height;
    if (isInLine) line = Math.max(line, own);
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
  if (!isRendered(element) || (isInline(element) && box !== 'border')) return NOTHING;
  const extra = frame(element, ...{ content: [], padding: ['padding'], border: ['padding', 'border'] }[box]);
  return { width: contentWidth(element) + extra.width, height: contentHeight(element) + extra.height };
}

/** What can be seen of an element at once. */
const clientSizeOf = (element) => (isRoot(element) ? viewport() : sizeOf(element, 'padding'));

/** All that there is to see in it. */
function scrollSizeOf(element) {
  if (!isRendered(element)) return NOTHING;
  const [{ tops, height }, padding, client] = [stack(element), frame(element, 'padding'), clientSizeOf(element)];
  const widest = tops.keys().reduce((most, child) => Math.max(most, sizeOf(child, 'border').width), 0);
  return {
    width: Math.max(client.width, widest + padding.width),
    height: Math.max(client.height, height + padding.height),
  };
}

/** The content box, measured from the corner of the padding box. */
function contentRectOf(element) {
  const [top, , , left] = isRendered(element) ? edges(element, 'padding') : [0, 0, 0, 0];
  return rect(left, top, sizeOf(element, 'content'));
}

/** The corner of the border box in the page, before any scrolling or transform. */
function cornerOf(element) {
  let [x, y] = [0, 0];
  for (const each of elementsAround(element)) {
    const display = displayOf(each);
    if (each !== element && /flex|grid/.test(display)) note('Simplified', `display: ${display}`);
    const kinds = each === element ? ['margin'] : ['margin', 'border', 'padding'];
    const around = kinds.map((kind) => edges(each, kind));
    const [left, top] = ['left', 'top'].map((side) =>
      positionOf(each) === 'static' ? undefined : lengthOf(each, side),
    );
    x += around.reduce((sum, sides) => sum + sides[3], left ?? 0);
    y += around.reduce((sum, sides) => sum + sides[0], top ?? 0);
    if (each.parentElement) y += stack(each.parentElement).tops.get(each) ?? 0;
    if (!isInFlow(each) && (left ?? top) !== undefined && offsetParentOf(each)?.localName === 'body') break;
  }
  return { x, y };
}

/** The border box as it shows in the viewport. An ancestor's transform only shifts it. */
function rectOf(element) {
  if (!isRendered(element)) return rect(0, 0, NOTHING);
  const [size, corner] = [sizeOf(element, 'border'), cornerOf(element)];
  const transformOf = (each) => matrixOf(computed(each, 'transform'), sizeOf(each, 'border'));
  for (const each of elementsAround(element)) {
    const [, , , , x, y] = styleOf(each).has('transform') ? transformOf(each) : [1, 0, 0, 1, 0, 0];
    const { left, top } = each === element && !isRoot(each) ? { left: 0, top: 0 } : scrollOf(each);
    Object.assign(corner, { x: corner.x + x - left, y: corner.y + y - top });
    if (positionOf(each) === 'fixed') break;
  }
  const [a, b, c, d] = transformOf(element).map(Math.abs);
  const [width, height] = [a * size.width + c * size.height, b * size.width + d * size.height];
  return rect(corner.x + (size.width - width) / 2, corner.y + (size.height - height) / 2, { width, height });
}

function offsetParentOf(element) {
  const isAnchor = (each) => each.localName === 'body' || positionOf(each) !== 'static';
  return elementsAround(element).slice(1).find(isAnchor) ?? null;
}

function offsetOf(element) {
  if (!isRendered(element)) return { parent: null, left: 0, top: 0 };
  const parent = offsetParentOf(element);
  const [own, origin] = [cornerOf(element), parent && parent.localName !== 'body' ? cornerOf(parent) : viewport()];
  return { parent, left: Math.round(own.x - origin.x), top: Math.round(own.y - origin.y) };
}

const rect = (x, y, { width, height }) => new DOMRect(x, y, width, height);
const viewport = () => new DOMRect(0, 0, innerWidth, innerHeight);

module.exports = {
  clientSizeOf,
  clips,
  contentRectOf,
  edges,
  elementsAround,
  isInline,
  isRendered,
  isRoot,
  offsetOf,
  rectOf,
  scrollOf,
  scrollSizeOf,
  sizeOf,
  viewport,
};
