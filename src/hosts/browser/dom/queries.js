'use strict';
// Selectors.

const dom = require('host:dom');
const { failedTo } = require('../../web/globals/platform.js');
const { extrasOf } = require('./node.js');
const { classes, domError, handleOf, lineage, wrap } = require('./wrappers.js');

const FIELDS = 'input, select, textarea';
const DISABLABLE = `button, fieldset, option, ${FIELDS}`;

/** The elements in each state that only the library knows of. */
const STATES = {
  scope: (scope) => [scope === 0 ? wrap(0).documentElement : wrap(scope)],
  focus: () => [require('./focus.js').focused()],
  'focus-within': () => lineage(require('./focus.js').focused()).slice(0, -1),
  hover: () => lineage(require('../input/pointer.js').hoveredElement()).slice(0, -1),
  target: () => [wrap(dom.byId(wrap(0).location.hash.slice(1)))],
  checked: among('input, option', (it) => it.checked ?? it.selected),
  disabled: among(DISABLABLE, (it) => it.disabled || require('./html-element.js').isDisabled(it)),
  enabled: among(DISABLABLE, (it) => !it.disabled && !require('./html-element.js').isDisabled(it)),
  required: among(FIELDS, (it) => it.required),
  optional: among(FIELDS, (it) => !it.required),
  valid: among(`form, ${FIELDS}`, isValid),
  invalid: among(`form, ${FIELDS}`, (it) => !isValid(it)),
  indeterminate: among('input', (it) => it.indeterminate),
  open: among('details, dialog', (it) => it.open),
  modal: among('dialog', (it) => it.open && extrasOf(it).isModal),
  'popover-open': among('[popover]', (it) => require('./popovers.js').isShowing(it)),
  defined: among('*', (it) => !it.localName.includes('-') || classes.has(`custom:${it.localName}`)),
};
const STATE_SELECTORS = new RegExp(`:(${Object.keys(STATES).join('|')})(?![\\w-])`, 'g');

/** Looks through the whole tree that the scope is in. */
function among(selector, test) {
  return (scope) => {
    const root = handleOf(wrap(scope).getRootNode());
    const found = [...(dom.matches(root, selector) ? [root] : []), ...(dom.query(root, selector, true) ?? [])];
    return found.map(wrap).filter((it) => it.getAttribute && test(it));
  };
}

function isValid(element) {
  const fields = element.localName === 'form' ? [...element.elements] : [element];
  return fields.every((field) => !field.willValidate || field.validity.valid);
}

/**
 * @param {any} root
 * @param {string} selector
 * @param {string} method for the message of an error
 * @returns {number[]}
 */
function select(root, selector, method) {
  const search = () =>
    withStates(root, selector, method, (plain) => dom.query(handleOf(root), plain, method !== 'querySelector'));
  const found = search();
  return found.length === 0 && handleOf(root) === 0 && addStandIn(selector) ? search() : found;
}

/** @returns {boolean} */
function matches(element, selector, method) {
  return withStates(element, selector, method, (plain) => dom.matches(handleOf(element), plain));
}

/** For a style sheet, in which a selector that we cannot judge finds nothing. */
const selectByRule = (selector) => marking(wrap(0), selector, (plain) => dom.query(0, plain, true)) ?? [];

const asksForState = (selector) => selector.search(STATE_SELECTORS) >= 0;

/**
 * With `--stand-ins`, adds an element that the selector finds. No observer hears of it.
 * @param {string} selector
 */
function addStandIn(selector) {
  const { body } = wrap(0);
  const html = body && dom.standIn(selector);
  if (!html) return false;
  const { watchers } = require('./tree.js');
  const { record } = watchers;
  watchers.record = undefined;
  body.insertAdjacentHTML('beforeend', html);
  watchers.record = record;
  return true;
}

/** Marks the elements in such states with an attribute, for as long as the search takes. */
function marking(scope, selector, search) {
  const marked = [];
  const plain = `${selector}`.replace(STATE_SELECTORS, (_, state) => {
    for (const element of STATES[state](handleOf(scope))) if (element) marked.push([handleOf(element), `is:${state}`]);
    return `[is\\:${state}]`;
  });
  for (const [handle, name] of marked) dom.mark(handle, name, '');
  const result = search(plain);
  for (const [handle, name] of marked) dom.mark(handle, name, null);
  return result;
}

function withStates(scope, selector, method, search) {
  const result = marking(scope, selector, search);
  if (result !== undefined) return result;
  if (/-child\([^)]* of /.test(selector)) require('host:core').unsupported(':nth-child(… of …)');
  const opening = failedTo(handleOf(scope) === 0 ? 'Document' : 'Element', method);
  throw domError('SyntaxError', opening, `'${selector}' is not a valid selector.`);
}

/** Writes a name so that a selector takes it as it is. */
function identifier(name) {
  const escape = (character, digit) => (digit ? `\\3${digit} ` : `\\${character}`);
  return `${name}`.replace(/^(\d)|[^\w\u0080-\uffff-]/g, escape);
}

module.exports = { addStandIn, asksForState, identifier, matches, select, selectByRule };
