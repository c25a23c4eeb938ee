'use strict';
// Selectors.

const dom = require('host:dom');
const { failedTo } = require('../../web/platform.js');
const { domError, handleOf, wrap } = require('./wrappers.js');

/** The elements in each state that only the library knows of. */
const STATES = {
  scope: (scope) => [scope === 0 ? wrap(0).documentElement : wrap(scope)],
  focus: () => [require('./focus.js').focused()],
  checked: (scope) =>
    [scope, ...(dom.query(scope, 'input, option', true) ?? [])].map(wrap).filter((it) => it.checked ?? it.selected),
};
const STATE_SELECTORS = /:(scope|focus|checked)(?![\w-])/g;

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
function withStates(scope, selector, method, search) {
  const marked = [];
  const plain = `${selector}`.replace(STATE_SELECTORS, (_, state) => {
    for (const element of STATES[state](handleOf(scope))) if (element) marked.push([handleOf(element), `is:${state}`]);
    return `[is\\:${state}]`;
  });
  for (const [handle, name] of marked) dom.setAttribute(handle, name, '');
  const result = search(plain);
  for (const [handle, name] of marked) dom.setAttribute(handle, name, null);
  if (result !== undefined) return result;
  const opening = failedTo(handleOf(scope) === 0 ? 'Document' : 'Element', method);
  throw domError('SyntaxError', opening, `'${selector}' is not a valid selector.`);
}

module.exports = { addStandIn, matches, select };
