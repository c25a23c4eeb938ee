'use strict';
// Every change to the tree goes through here, so that observers and live lists hear of it.

const dom = require('host:dom');
const { hide } = require('../../web/globals/platform.js');
const { namedElements } = require('../window/index.js');
const { domError, handleOf, isNode, nameOf, reactions, wrap, wrapped } = require('./wrappers.js');

/**
 * Set by the files that need them, once the page uses those.
 * @type {{
 *   record?: (type: string, target: any, details: Record<string, any>) => void,
 *   leaving?: (handle: number) => void,
 *   moved?: (handle: number, isConnected: boolean) => void,
 *   copied?: (original: any, copy: number) => void,
 *   settled?: () => void,
 *   released?: (target: any) => void,
 * }}
 */
const watchers = {};

/** Counts changes, so that a live list knows when to look again. Layout also heeds those of `looks`. */
const changes = { count: 0, looks: 0 };

/**
 * Keeps what `work` gives for each key until the page next changes.
 * @template T
 * @param {(key: any) => T} work
 * @returns {(key?: any) => T}
 */
function untilChanged(work) {
  let [known, seenAt] = [new Map(), -1];
  return (key) => {
    const now = changes.count + changes.looks;
    if (seenAt !== now) [known, seenAt] = [new Map(), now];
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key);
  };
}

/**
 * What has happened since styles were last worked out.
 * @typedef {object} Unstyled
 * @property {Set<number>} arrived the nodes that were inserted
 * @property {Map<number, Map<string, string | null>>} attributes what each changed one was
 * @property {boolean} [hasLosses] a node was removed
 * @property {boolean} [hasNewState] something has changed that a selector such as `:checked` asks for
 */

/** @type {Unstyled} */
let unstyled = { arrived: new Set(), attributes: new Map() };

function takeUnstyled() {
  const taken = unstyled;
  unstyled = { arrived: new Set(), attributes: new Map() };
  return taken;
}

/** After a change that no attribute shows, but a selector such as `:checked` or `:invalid` may. */
function changeState() {
  changes.looks++;
  unstyled.hasNewState = true;
  if (dom.mayAnimate()) require('host:browser').requestFrame();
}

/** Chromium makes the attribute for `element.style` only when markup is read, so it comes last. */
const unwrittenStyles = new Set();

const CHILDLESS = new Set(['#text', '#comment', '#doctype']);

/** A list of nodes that is quick to change at either end. */
class Row {
  #start = 0;
  #handles;

  /** @param {number[]} handles */
  constructor(handles) {
    this.#handles = handles;
  }

  get length() {
    return this.#handles.length - this.#start;
  }

  at(index) {
    return this.#handles[this.#start + index];
  }

  push(handle) {
    this.#handles.push(handle);
  }

  delete(handle) {
    if (this.at(0) === handle) this.#start++;
    else this.#handles.splice(this.#handles.lastIndexOf(handle), 1);
  }
}

/**
 * The children of the nodes whose lists have been read. Adding at the end and removing keep them
 * up to date, so that a loop which does both is not quadratic.
 * @type {Map<number, { nodes: Row, elements: Row }>}
 */
const childLists = new Map();

const isElement = (handle) => !nameOf(handle).startsWith('#');
const isFragment = (handle) => nameOf(handle) === '#document-fragment';

/** @param {number} parent */
function childrenOf(parent) {
  let lists = childLists.get(parent);
  if (!lists) {
    const nodes = listChildren(parent);
    childLists.set(parent, (lists = { nodes: new Row(nodes), elements: new Row(nodes.filter(isElement)) }));
  }
  return lists;
}

/**
 * Inserts a node, or a fragment's children, after checking that it may go there.
 * @param {any} parent
 * @param {any} node
 * @param {any} before a child of `parent`, or nothing for the end
 * @param {string} opening of an error's message
 * @param {any} [replaced] a child that goes at the same time
 */
function insert(parent, node, before, opening, replaced = undefined) {
  const into = handleOf(parent);
  const handle = handleOf(node);
  if (CHILDLESS.has(nameOf(into))) {
    throw domError('HierarchyRequestError', opening, 'This node type does not support this method.');
  }
  if (handle === 0 || dom.contains(handle, into)) {
    throw domError('HierarchyRequestError', opening, 'The new child element contains the parent.');
  }
  if (into === 0 && isElement(handle) && parent.documentElement && ![node, replaced].includes(parent.documentElement)) {
    throw domError('HierarchyRequestError', opening, 'Only one element on document allowed.');
  }
  if (replaced) watchers.leaving?.(handleOf(replaced));
  const next = before === node ? dom.next(handle) : before ? handleOf(before) : undefined;
  const added = takeOut(handle);
  splice(into, replaced && replaced !== node ? [handleOf(replaced)] : [], added, next);
}

/** @param {any} node */
function remove(node) {
  removeByHandle(handleOf(node));
  watchers.settled?.();
}

/**
 * Replaces all the children.
 * @param {number} parent
 * @param {number} [replacement] a node or a fragment
 */
function replaceAll(parent, replacement = undefined) {
  if (watchers.leaving) listChildren(parent).forEach(watchers.leaving);
  const added =
    replacement === undefined ? [] : dom.parent(replacement) === parent ? [replacement] : takeOut(replacement);
  childLists.delete(parent);
  splice(parent, listChildren(parent), added, undefined);
}

/**
 * @param {number} parent
 * @param {string} text
 */
function replaceWithText(parent, text) {
  changes.looks++;
  if (text !== '' && !watchers.record && dom.replaceLoneText(parent, text)) return;
  replaceAll(parent, text === '' ? undefined : dom.create('#text', text));
}

/**
 * @param {any} node a text node or a comment
 * @param {string} text
 */
function setData(node, text) {
  watchers.record?.('characterData', node, { oldValue: dom.text(handleOf(node)) });
  dom.setData(handleOf(node), text);
  changes.looks++;
}

/**
 * @param {any} element
 * @param {string} name
 * @param {string | null} value `null` removes it
 */
function setAttribute(element, name, value) {
  const handle = handleOf(element);
  const oldValue = dom.attribute(handle, name) ?? null;
  if (value === null && oldValue === null) return;
  changes.looks++;
  if (name === 'class' || name === 'name' || name === 'href') changes.count++;
  watchers.record?.('attributes', element, { attributeName: name, oldValue });
  const earlier = unstyled.attributes.get(handle) ?? new Map();
  if (!earlier.has(name)) unstyled.attributes.set(handle, earlier.set(name, oldValue));
  dom.setAttribute(handle, name, value);
  if (oldValue === null && unwrittenStyles.has(handle)) moveStyleLast(handle);
  if (name === 'id') welcomeArrivals();
  element[reactions.attributeChanged](name, value, oldValue);
}

/**
 * What `append` and its kin are given, as one node.
 * @param {unknown[]} items
 * @param {string} opening
 */
function gather(items, opening) {
  if (items.length === 1 && isNode(items[0])) return items[0];
  const nodes = items.map((item) => (isNode(item) ? item : wrap(dom.create('#text', `${item}`))));
  if (nodes.length === 1) return nodes[0];
  const fragment = wrap(dom.create('#document-fragment', ''));
  for (const node of nodes) insert(fragment, node, null, opening);
  return fragment;
}

/**
 * The parser has appended this node.
 * @param {number} handle
 */
function noteParsed(handle) {
  const parent = /** @type {number} */ (dom.parent(handle));
  changes.count++;
  childLists.delete(parent);
  unstyled.arrived.add(handle);
  recordChildren(parent, [], [handle], dom.previous(handle), undefined);
  if (watchers.record) recordChildren(handle, [], listChildren(handle), undefined, undefined);
  watchers.moved?.(handle, true);
  welcomeArrivals();
}

/** Takes a node from its parent, or all the children from a fragment. */
function takeOut(handle) {
  if (!isFragment(handle)) {
    removeByHandle(handle);
    return [handle];
  }
  const children = listChildren(handle);
  childLists.delete(handle);
  children.forEach((child) => dom.remove(child));
  recordChildren(handle, children, [], undefined, undefined);
  return children;
}

function removeByHandle(handle) {
  watchers.leaving?.(handle);
  const parent = dom.parent(handle);
  if (parent === undefined) return;
  recordChildren(parent, [handle], [], dom.previous(handle), dom.next(handle));
  detach(parent, handle);
}

function splice(parent, removed, added, before) {
  for (let i = 0; i < removed.length; i++) detach(parent, removed[i]);
  const previous = watchers.record && (before === undefined ? dom.last(parent) : dom.previous(before));
  if (before !== undefined) childLists.delete(parent);
  const lists = childLists.get(parent);
  let hasArrivals = false;
  for (let i = 0; i < added.length; i++) {
    const handle = added[i];
    hasArrivals = dom.insert(parent, handle, before);
    unstyled.arrived.add(handle);
    lists?.nodes.push(handle);
    if (lists && isElement(handle)) lists.elements.push(handle);
    if (watchers.moved && dom.contains(0, parent)) watchers.moved(handle, true);
  }
  changes.count++;
  recordChildren(parent, removed, added, previous, before);
  if (hasArrivals) welcomeArrivals();
  else watchers.settled?.();
  if (nameOf(parent) === 'script') wrapped(parent)?.[reactions.arrived]?.();
}

function detach(parent, handle) {
  if (watchers.moved && dom.contains(0, parent)) watchers.moved(handle, false);
  dom.remove(handle);
  unstyled.hasLosses = true;
  changes.count++;
  const lists = childLists.get(parent);
  lists?.nodes.delete(handle);
  if (lists && isElement(handle)) lists.elements.delete(handle);
}

function recordChildren(parent, removed, added, previous, next) {
  if (!watchers.record || removed.length + added.length === 0) return;
  const [removedNodes, addedNodes] = [removed.map(wrap), added.map(wrap)];
  watchers.record('childList', wrap(parent), {
    addedNodes,
    removedNodes,
    previousSibling: wrap(previous),
    nextSibling: wrap(next),
  });
}

function welcomeArrivals() {
  for (const handle of dom.takeArrivals()) {
    const id = dom.attribute(handle, 'id');
    if (id) nameOnWindow(id, () => dom.byId(id));
    const name = /^(form|img)$/.test(nameOf(handle)) && dom.attribute(handle, 'name');
    if (name) nameOnWindow(name, () => (dom.contains(0, handle) ? handle : undefined));
    if (/^(script|img|link|iframe|body|form)$/.test(nameOf(handle))) wrap(handle)[reactions.arrived]?.();
  }
  watchers.settled?.();
}

/** An element's id, or a form's name, is a global too, unless the page has one of that name. */
function nameOnWindow(id, find) {
  if (id in namedElements) return;
  Object.defineProperty(namedElements, id, {
    get: () => wrap(find()) ?? undefined,
    set(value) {
      hide(globalThis, id, value);
    },
    configurable: true,
  });
}

function moveStyleLast(handle) {
  const style = dom.attribute(handle, 'style') ?? null;
  dom.mark(handle, 'style', null);
  dom.mark(handle, 'style', style);
}

function listChildren(parent) {
  const children = [];
  for (let child = dom.first(parent); child !== undefined; child = dom.next(child)) children.push(child);
  return children;
}

module.exports = {
  changeState,
  changes,
  childrenOf,
  gather,
  insert,
  isElement,
  noteParsed,
  remove,
  replaceAll,
  replaceWithText,
  setAttribute,
  setData,
  takeUnstyled,
  untilChanged,
  unwrittenStyles,
  watchers,
};
