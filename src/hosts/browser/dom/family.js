'use strict';
// What several kinds of node share as parents, and as children.

const dom = require('host:dom');
const { expectArguments, failedTo } = require('../../web/globals/platform.js');
const { HTMLCollection, liveList, staticList } = require('./lists.js');
const { extrasOf } = require('./node.js');
const { identifier, select } = require('./queries.js');
const tree = require('./tree.js');
const { handleOf, wrap } = require('./wrappers.js');

/** @type {ThisType<any> & object} */
const parentMembers = {
  get children() {
    return (extrasOf(this).children ??= liveList(HTMLCollection, () => tree.childrenOf(handleOf(this)).elements));
  },

  get childElementCount() {
    return tree.childrenOf(handleOf(this)).elements.length;
  },

  get firstElementChild() {
    return elementFrom(dom.first(handleOf(this)), dom.next);
  },

  get lastElementChild() {
    return elementFrom(dom.last(handleOf(this)), dom.previous);
  },

  append(...items) {
    place(this, items, 'append');
  },

  prepend(...items) {
    place(this, items, 'prepend', () => this.firstChild);
  },

  replaceChildren(...items) {
    const node = tree.gather(items, failedTo('Element', 'replaceChildren'));
    if (node.contains(this)) this.append(node);
    tree.replaceAll(handleOf(this), handleOf(node));
  },

  querySelector(selector) {
    expectArguments(arguments.length, 1, handleOf(this) === 0 ? 'Document' : 'Element', 'querySelector');
    return wrap(select(this, selector, 'querySelector')[0]);
  },

  querySelectorAll(selector) {
    return staticList(select(this, selector, 'querySelectorAll').map(wrap));
  },

  getElementsByTagName(tag) {
    return liveSelection(this, tag === '*' ? tag : identifier(tag) || ':not(*)');
  },

  getElementsByClassName(names) {
    const classes = `${names}`.split(/\s+/).filter(Boolean);
    return liveSelection(this, classes.map((name) => `.${identifier(name)}`).join('') || ':not(*)');
  },
};

/** @type {ThisType<any> & object} */
const childMembers = {
  get nextElementSibling() {
    return elementFrom(dom.next(handleOf(this)), dom.next);
  },

  get previousElementSibling() {
    return elementFrom(dom.previous(handleOf(this)), dom.previous);
  },

  before(...items) {
    const [parent, previous] = [this.parentNode, siblingOutside(this, items, 'previousSibling')];
    if (parent) place(parent, items, 'before', () => (previous ? previous.nextSibling : parent.firstChild));
  },

  after(...items) {
    const next = siblingOutside(this, items, 'nextSibling');
    if (this.parentNode) place(this.parentNode, items, 'after', () => next);
  },

  replaceWith(...items) {
    const [parent, next] = [this.parentNode, siblingOutside(this, items, 'nextSibling')];
    if (!parent) return;
    const opening = failedTo('Element', 'replaceWith');
    const node = tree.gather(items, opening);
    tree.insert(parent, node, next, opening, this.parentNode === parent ? this : undefined);
  },

  remove() {
    tree.remove(this);
  },
};

/**
 * Asking again gives the same list, so a loop over `table.rows[i]` searches once.
 * @param {any} root
 * @param {string} selector
 * @param {any} [Kind]
 */
function liveSelection(root, selector, Kind = HTMLCollection) {
  const [lists, key] = [(extrasOf(root).selections ??= new Map()), `${Kind.name} ${selector}`];
  const search = () => select(root, selector, 'querySelectorAll');
  if (!lists.has(key)) lists.set(key, liveList(Kind, search));
  return lists.get(key);
}

/** @param {() => any} [findBefore] */
function place(parent, items, method, findBefore = undefined) {
  const opening = failedTo('Element', method);
  const node = tree.gather(items, opening);
  tree.insert(parent, node, findBefore?.(), opening);
}

function siblingOutside(node, items, direction) {
  let sibling = node[direction];
  while (sibling && items.includes(sibling)) sibling = sibling[direction];
  return sibling;
}

function elementFrom(handle, step) {
  while (handle !== undefined && !tree.isElement(handle)) handle = step(handle);
  return wrap(handle);
}

module.exports = { childMembers, liveSelection, parentMembers };
