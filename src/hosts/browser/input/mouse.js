'use strict';
// A real click: the browser fires each event with nothing on the stack.

const dom = require('host:dom');
const { now } = require('host:core');
const { fire } = require('../../web/events/index.js');
require('../dom/index.js');
const { computed } = require('../css/computed.js');
const { isRendered } = require('../css/layout.js');
const { isFocusable, moveFocus } = require('../dom/focus.js');
const { isDisabled } = require('../dom/html-element.js');
const { measure } = require('../dom/rendering.js');
const { changeState, watchers } = require('../dom/tree.js');
const { lineage, wrap } = require('../dom/wrappers.js');
const { MouseEvent, PointerEvent } = require('../events/kinds.js');
const { hoveredElement, pointerState } = require('./pointer.js');

const POINTER = { view: globalThis, pointerId: 1, pointerType: 'mouse', isPrimary: true };
const BUBBLING = { ...POINTER, bubbles: true, cancelable: true, composed: true };

/**
 * @param {string} selector
 * @returns {'clicked' | 'disabled' | 'missing'}
 */
function clickOn(selector) {
  const chosen = wrap(dom.query(0, selector, false)?.[0]);
  if (!chosen) return 'missing';
  const path = lineage(chosen).slice(0, -1);
  const target = path.find((element) => computed(element, 'pointer-events') !== 'none') ?? chosen;
  const pointer = { ...BUBBLING, ...middleOf(chosen) };
  moveTo(target, pointer);
  const wasUnderPointer = isUnderPointer(target);
  pointerState.pressedAt = now();
  const takesClicks = (element = target) => !isDisabled(element);
  const isMouseWanted = fire(target, new PointerEvent('pointerdown', { ...pointer, buttons: 1 }));
  const press = (element, type, buttons) =>
    !isMouseWanted || fire(element, new MouseEvent(type, { ...pointer, buttons, detail: 1 }));
  if (takesClicks() && press(target, 'mousedown', 1)) moveFocus(lineage(target).find(isFocusable) ?? null);
  // A listener may have hidden the target. The button then comes up over what lies behind it.
  const under = path
    .slice(path.indexOf(target))
    .find(wasUnderPointer ? isUnderPointer : (element) => element.isConnected);
  if (!under) return 'clicked';
  watchers.released?.(under);
  fire(under, new PointerEvent('pointerup', pointer));
  if (takesClicks(under)) press(under, 'mouseup', 0);
  const outcome = lineage(target).some(isDisabled) ? 'disabled' : 'clicked';
  if (takesClicks(under) && target.isConnected) fire(under, new PointerEvent('click', { ...pointer, detail: 1 }));
  return outcome;
}

function isUnderPointer(element) {
  return (
    isRendered(element) &&
    computed(element, 'visibility') === 'visible' &&
    computed(element, 'pointer-events') !== 'none'
  );
}

function middleOf(target) {
  const { x, y, width, height } = measure().rectOf(target);
  const [offsetX, offsetY] = [Math.floor(width / 2), Math.floor(height / 2)];
  const [clientX, clientY] = [Math.floor(x) + offsetX, Math.floor(y) + offsetY];
  return { clientX, clientY, pageX: clientX, pageY: clientY, offsetX, offsetY };
}

function moveTo(target, pointer) {
  const from = hoveredElement();
  const [left, entered] = [lineage(from), lineage(target)];
  pointerState.hovered = target;
  changeState();
  for (const [device, Kind] of /** @type {const} */ ([
    ['pointer', PointerEvent],
    ['mouse', MouseEvent],
  ])) {
    if (from === target) break;
    if (from) fire(from, new Kind(`${device}out`, { ...pointer, relatedTarget: target }));
    for (const node of left) if (!node.contains(target)) fire(node, new Kind(`${device}leave`, POINTER));
    fire(target, new Kind(`${device}over`, { ...pointer, relatedTarget: from }));
    for (const node of entered.toReversed()) if (!node.contains(from)) fire(node, new Kind(`${device}enter`, POINTER));
  }
  fire(target, new PointerEvent('pointermove', pointer));
  fire(target, new MouseEvent('mousemove', pointer));
}

module.exports = { clickOn };
