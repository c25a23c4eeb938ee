'use strict';
// Scrolling by script. It takes no time, even if `smooth`, and its events wait for the next frame.

const { note } = require('host:core');
const { Event } = require('../../web/events/index.js');
const { hide } = require('../../web/globals/platform.js');
const {
  clientSizeOf,
  clips,
  elementsAround,
  isRoot,
  rectOf,
  scrollOf,
  scrollSizeOf,
  viewport,
} = require('../css/layout.js');
const { styleOf } = require('../css/cascade.js');
const { document } = require('./index.js');
const { extrasOf } = require('./node.js');
const { fireInFrame, queueForFrame, restyle } = require('./rendering.js');

const WINDOW_OFFSETS = { scrollX: 'left', pageXOffset: 'left', scrollY: 'top', pageYOffset: 'top' };

/** The elements that have moved since the last frame. */
const moved = new Set();

function fireScrollEvents() {
  const targets = [...moved].map((element) => (isRoot(element) ? document : element));
  moved.clear();
  for (const type of ['scroll', 'scrollend']) {
    for (const target of targets) fireInFrame(target, new Event(type, { bubbles: target === document }));
  }
}

/** Takes `(x, y)` or `({ left, top })`. */
function scrollElement(element, place, isRelative = false) {
  const [first, second] = place;
  restyle();
  if (!isRoot(element) && !clips(element)) return Promise.resolve();
  const wanted = Object(first) === first ? first : { left: first, top: second };
  const [from, whole, shown] = [scrollOf(element), scrollSizeOf(element), clientSizeOf(element)];
  const reach = (side, dimension) => {
    const offset =
      wanted[side] === undefined ? from[side] : (Number(wanted[side]) || 0) + (isRelative ? from[side] : 0);
    return Math.round(Math.max(0, Math.min(offset, whole[dimension] - shown[dimension])));
  };
  const to = { left: reach('left', 'width'), top: reach('top', 'height') };
  if (to.left === from.left && to.top === from.top) return Promise.resolve();
  const behavior = wanted.behavior ?? styleOf(element).get('scroll-behavior');
  if (behavior === 'smooth') note('Simplified', "behavior: 'smooth'");
  move(element, to);
  return Promise.resolve();
}

function move(element, offsets) {
  extrasOf(element).scroll = offsets;
  if (moved.size === 0) queueForFrame(fireScrollEvents);
  moved.add(element);
  if (!isRoot(element)) return;
  for (const [name, side] of Object.entries(WINDOW_OFFSETS)) hide(globalThis, name, offsets[side]);
}

/** @param {any} [options] */
function scrollIntoView(element, options = undefined) {
  restyle();
  const block = options === false ? 'end' : (options?.block ?? 'start');
  for (const pane of elementsAround(element).slice(1)) {
    const [box, port] = [rectOf(element), isRoot(pane) ? viewport() : rectOf(pane)];
    const [start, end] = [box.top - port.top, box.bottom - port.bottom];
    const nearest = start * end <= 0 ? 0 : Math.abs(start) < Math.abs(end) ? start : end;
    const top = { start, end, nearest, center: (start + end) / 2 }[block];
    scrollElement(pane, [{ top, behavior: options?.behavior }], true);
  }
  return Promise.resolve();
}

const scrollTo = (...place) => scrollElement(document.documentElement, place);
const scrollBy = (...distance) => scrollElement(document.documentElement, distance, true);

module.exports = { scroll: scrollTo, scrollBy, scrollElement, scrollIntoView, scrollTo };
