'use strict';

const { runAs } = require('host:browser');
const dom = require('host:dom');
const { Event, fire } = require('../../web/events/index.js');
const { extrasOf } = require('./node.js');
const { measure, steps } = require('./rendering.js');
const { changeState, watchers } = require('./tree.js');
const { handleOf } = require('./wrappers.js');

/** @type {any} */
let current = null;

const focused = () => (current?.isConnected ? current : null);

// Chromium takes the focus from an element just before the element leaves the page.
watchers.leaving = (handle) => {
  if (current && dom.contains(handle, handleOf(current))) moveFocus(null);
};

// One that has been disabled or hidden keeps it until the next frame.
steps.fixFocus = () => {
  if (focused() && !isFocusable(current)) runAs({ kind: 'Event', api: 'blur' }, () => moveFocus(null));
};

function isFocusable(node) {
  const takesFocus = 'button, input, select, textarea, summary, a[href], [tabindex], [contenteditable]';
  return Boolean(node.matches?.(takesFocus)) && !node.disabled && measure().isRendered(node);
}

function focusFirstIn(element) {
  const candidates = [...element.querySelectorAll('[autofocus]'), ...element.querySelectorAll('*')];
  candidates.find(isFocusable)?.focus();
}

/** Its events are fired at once, on top of whatever code has asked for the move. */
function moveFocus(to) {
  const from = focused();
  if (from === to) return;
  current = null;
  changeState();
  if (from) commit(from);
  if (from) announce(from, 'blur', 'focusout', to);
  if (!to || current) return;
  current = to;
  changeState();
  announce(to, 'focus', 'focusin', from);
}

/** A field in which the user has typed says so, if its text differs from what it was before. */
function commit(field) {
  const extras = extrasOf(field);
  const hasChanged = extras.committed !== undefined && extras.committed !== extras.value;
  extras.committed = undefined;
  if (hasChanged) fire(field, new Event('change', { bubbles: true }));
}

function announce(element, type, bubblingType, relatedTarget) {
  const { FocusEvent } = require('../events/kinds.js');
  fire(element, new FocusEvent(type, { relatedTarget, composed: true }));
  // A listener may have sent the focus elsewhere.
  const isOvertaken = type === 'blur' && current !== null;
  fire(
    element,
    new FocusEvent(bubblingType, { relatedTarget: isOvertaken ? null : relatedTarget, composed: true, bubbles: true }),
  );
}

module.exports = { commit, focusFirstIn, focused, isFocusable, moveFocus };
