'use strict';
// A real click: the browser fires each event with nothing on the stack.

const dom = require('host:dom');
const { fire } = require('../web/events.js');
require('./dom/index.js');
const { isDisabled } = require('./dom/controls.js');
const { isFocusable, moveFocus } = require('./dom/focus.js');
const { lineage, wrap } = require('./dom/wrappers.js');
const { MouseEvent, PointerEvent } = require('./event-kinds.js');

const POINTER = { view: globalThis, pointerId: 1, pointerType: 'mouse', isPrimary: true };
const BUBBLING = { ...POINTER, bubbles: true, cancelable: true, composed: true };

/** @type {any} */
let hovered = null;

/**
 * @param {string} selector
 * @returns {boolean} whether there is such an element
 */
function clickOn(selector) {
  const target = wrap(dom.query(0, selector, false)?.[0]);
  if (!target) return false;
  moveTo(target);
  const takesClicks = () => !lineage(target).some(isDisabled);
  const isMouseWanted = fire(target, new PointerEvent('pointerdown', { ...BUBBLING, buttons: 1 }));
  const press = (type, buttons) =>
    !isMouseWanted || fire(target, new MouseEvent(type, { ...BUBBLING, buttons, detail: 1 }));
  if (takesClicks() && press('mousedown', 1)) moveFocus(lineage(target).find(isFocusable) ?? null);
  if (!target.isConnected) return true;
  fire(target, new PointerEvent('pointerup', BUBBLING));
  if (takesClicks()) press('mouseup', 0);
  if (takesClicks() && target.isConnected) fire(target, new PointerEvent('click', { ...BUBBLING, detail: 1 }));
  return true;
}

function moveTo(target) {
  const from = hovered?.isConnected ? hovered : null;
  const [left, entered] = [lineage(from), lineage(target)];
  hovered = target;
  for (const [device, Kind] of /** @type {const} */ ([
    ['pointer', PointerEvent],
    ['mouse', MouseEvent],
  ])) {
    if (from === target) break;
    if (from) fire(from, new Kind(`${device}out`, { ...BUBBLING, relatedTarget: target }));
    for (const node of left) if (!node.contains(target)) fire(node, new Kind(`${device}leave`, POINTER));
    fire(target, new Kind(`${device}over`, { ...BUBBLING, relatedTarget: from }));
    for (const node of entered.toReversed()) if (!node.contains(from)) fire(node, new Kind(`${device}enter`, POINTER));
  }
  fire(target, new PointerEvent('pointermove', BUBBLING));
  fire(target, new MouseEvent('mousemove', BUBBLING));
}

module.exports = { clickOn };
