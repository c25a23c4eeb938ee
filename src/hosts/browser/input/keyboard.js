'use strict';
// Real keys: the browser fires each event with nothing on the stack, at whatever has the focus.

const { now } = require('host:core');
const dom = require('host:dom');
const { Event, fire } = require('../../web/events/index.js');
require('../dom/index.js');
const { commit, focused, isFocusable, moveFocus } = require('../dom/focus.js');
const { wrap } = require('../dom/wrappers.js');
const { KeyboardEvent, PointerEvent } = require('../events/kinds.js');
const { announce, clear, erase, insert, isTextField, moveCaret } = require('./editing.js');
const { KEYS } = require('./keys.js');
const { pointerState } = require('./pointer.js');

const BUBBLING = { view: globalThis, bubbles: true, cancelable: true, composed: true };
const BUTTON = 'button, summary, input:is([type=button], [type=submit], [type=reset])';

/** @type {any} What a space has pressed. It is clicked when the key comes up. */
let pressed;

const document = wrap(0);
const target = () => focused() ?? document.body;

/** Puts the focus on an element, with the caret at the end. False if there is none. */
function aimAt(/** @type {string} */ selector) {
  const element = wrap(dom.query(0, selector, false)?.[0]);
  if (!element || element === focused()) return Boolean(element);
  if (isTextField(element)) moveCaret(element, 'End');
  moveFocus(isFocusable(element) ? element : null);
  return true;
}

function fireKey(type, key, charCode = 0) {
  const { code, keyCode } = KEYS.get(key) ?? {};
  const number = charCode || keyCode;
  return fire(target(), new KeyboardEvent(type, { ...BUBBLING, key, code, charCode, keyCode: number, which: number }));
}

function keyDown(/** @type {string} */ key) {
  pointerState.pressedAt = now();
  if (!KEYS.has(key)) return insert(target(), key);
  if (!fireKey('keydown', key)) return;
  if (key === 'Enter') return void (fireKey('keypress', key, 13) && enter(target()));
  if (key.length > 1) return control(target(), key);
  if (!fireKey('keypress', key, key.charCodeAt(0))) return;
  if (key === ' ' && target().matches(`${BUTTON}, [type=checkbox], [type=radio]`)) pressed = target();
  else insert(target(), key);
}

function keyUp(/** @type {string} */ key) {
  const element = pressed;
  pressed = undefined;
  if (fireKey('keyup', key) && element === target()) click(element);
}

function control(element, key) {
  if (key === 'Tab') return tabFrom(element);
  if (key === 'Escape' && element.type === 'search' && element.value) return clear(element);
  if (key === 'Escape') return document.querySelector('dialog[open]')?.requestClose?.();
  if (!isTextField(element)) return;
  if (key === 'Backspace' || key === 'Delete') erase(element, key === 'Backspace');
  else moveCaret(element, key);
}

function enter(element) {
  if (element.matches(`${BUTTON}, a[href]`)) return click(element);
  if (element.localName !== 'input') return insert(element, '\n');
  if (isTextField(element) && !announce(element, 'beforeinput', 'insertLineBreak')) return;
  commit(element);
  if (element.type === 'search') fire(element, new Event('search', { bubbles: true }));
  const controls = [...(element.form?.elements ?? [])];
  const button = controls.find((control) => control.type === 'submit');
  if (button) click(button);
  else if (controls.filter((control) => control.localName === 'input' && isTextField(control)).length === 1)
    element.form.requestSubmit();
}

function click(element) {
  if (!element.disabled) fire(element, new PointerEvent('click', { ...BUBBLING, pointerId: -1 }));
}

/** Those with a `tabindex` above 0 come first. */
function tabFrom(element) {
  const rank = (node) => Number(node.getAttribute('tabindex')) || Number.MAX_SAFE_INTEGER;
  const stops = [...document.querySelectorAll('*')].filter(
    (node) => node === element || (isFocusable(node) && rank(node) > 0),
  );
  stops.sort((a, b) => rank(a) - rank(b));
  const next = focused() ? stops[stops.indexOf(element) + 1] : stops.find((node) => node !== element);
  if (next?.localName === 'input' && isTextField(next)) moveCaret(next, 'all');
  moveFocus(next ?? null);
}

module.exports = { aimAt, keyDown, keyUp };
