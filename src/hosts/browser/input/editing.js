'use strict';
// What keys do to the text of a field. They do not go by way of `value`, which React replaces.

const { unsupported } = require('host:core');
const { Event, fire } = require('../../web/events/index.js');
const { extrasOf } = require('../dom/node.js');
const { changeState } = require('../dom/tree.js');
const { InputEvent, TextEvent } = require('../events/kinds.js');

const isTextField = (element) =>
  element.matches('input, textarea') && /^(email|number|password|search|tel|text|textarea|url)$/.test(element.type);

const textOf = (field) => extrasOf(field).value ?? field.defaultValue;

function selectionOf(field) {
  const { start = 0, end = 0 } = extrasOf(field).selection ?? {};
  return [start, end].map((offset) => Math.min(offset, textOf(field).length));
}

function select(field, start, end = start) {
  extrasOf(field).selection = { start, end, direction: 'forward' };
}

/** False if a listener objects. */
function announce(field, type, inputType, data = null) {
  const cancelable = type === 'beforeinput';
  return fire(field, new InputEvent(type, { bubbles: true, composed: true, cancelable, inputType, data }));
}

function replace(field, start, end, text) {
  const [before, extras] = [textOf(field), extrasOf(field)];
  extras.committed ??= before;
  extras.value = before.slice(0, start) + text + before.slice(end);
  select(field, start + text.length);
  changeState();
}

function insert(field, text) {
  if (field.closest('[contenteditable]:not([contenteditable=false]), select'))
    unsupported(`--type in <${field.localName}>`);
  if (!isTextField(field)) return;
  const [inputType, data] = text === '\n' ? ['insertLineBreak', null] : ['insertText', text];
  if (!announce(field, 'beforeinput', inputType, data)) return;
  if (!fire(field, new TextEvent('textInput', { bubbles: true, composed: true, cancelable: true, data: text }))) return;
  const [start, end] = selectionOf(field);
  const room = Number(field.getAttribute('maxlength') ?? Infinity) - textOf(field).length + end - start;
  if (field.readOnly || text.length > room || (field.type === 'number' && !/[\d.eE+-]/.test(text))) return;
  replace(field, start, end, text);
  announce(field, 'input', inputType, data);
}

function erase(field, isBackward) {
  const inputType = isBackward ? 'deleteContentBackward' : 'deleteContentForward';
  if (field.readOnly || !announce(field, 'beforeinput', inputType)) return;
  let [start, end] = selectionOf(field);
  if (start === end && isBackward) start -= [...textOf(field).slice(0, start)].at(-1)?.length ?? 0;
  else if (start === end) end += [...textOf(field).slice(end)][0]?.length ?? 0;
  if (start === end) return;
  replace(field, start, end, '');
  announce(field, 'input', inputType);
}

/** Escape, in a search box. */
function clear(field) {
  replace(field, 0, textOf(field).length, '');
  extrasOf(field).committed = undefined;
  fire(field, new Event('input', { bubbles: true, composed: true }));
  fire(field, new Event('search', { bubbles: true }));
}

/** The text counts as one line. */
function moveCaret(field, key) {
  const [[start, end], { length }] = [selectionOf(field), textOf(field)];
  const step = start === end ? 1 : 0;
  if (key === 'all') select(field, 0, length);
  else if (key === 'ArrowLeft') select(field, Math.max(0, start - step));
  else if (key === 'ArrowRight') select(field, Math.min(length, end + step));
  else if (/^(Home|ArrowUp)$/.test(key)) select(field, 0);
  else if (/^(End|ArrowDown)$/.test(key)) select(field, length);
}

module.exports = { announce, clear, erase, insert, isTextField, moveCaret };
