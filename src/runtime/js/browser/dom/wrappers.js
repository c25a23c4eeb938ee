'use strict';
// The one object that stands for each node of the tree.

const dom = require('host:dom');
const { EventTarget } = require('../../web/events.js');
const { failedTo, refuseConstruction } = require('../../web/platform.js');

const HTML = 'http://www.w3.org/1999/xhtml';

/** Methods that a kind of node may define. */
const reactions = {
  /** `()`: its object has just been made. */
  wrapped: Symbol('wrapped'),
  /** `()`: it has joined the page. Only for elements that load or run something. */
  arrived: Symbol('arrived'),
  /** `(name, value, oldValue)`, with `null` for none. */
  attributeChanged: Symbol('attributeChanged'),
  /** `(event) => (() => void) | undefined`: a click starts; the result is called as it ends. */
  clicked: Symbol('clicked'),
};

/** The class for each tag, or name such as `#text`. `*` and `svg:*` take the rest. @type {Map<string, any>} */
const classes = new Map();

/** @type {any[]} */
const wrappers = [];
/** @type {WeakMap<object, number>} */
const handles = new WeakMap();

/** The base of every node. A program makes one directly only where a subclass supplies its handle. */
class Wrapper extends EventTarget {
  /** @param {() => number} [create] */
  constructor(create = undefined) {
    super();
    if (typeof create !== 'function') refuseConstruction(undefined, new.target.name);
    else bind(this, create());
  }
}

/**
 * @param {number | undefined} handle
 * @returns {any}
 */
function wrap(handle) {
  if (handle === undefined) return null;
  if (wrappers[handle]) return wrappers[handle];
  const isForeign = (dom.namespace(handle) ?? HTML) !== HTML;
  const Class = isForeign ? classes.get('svg:*') : (classes.get(dom.name(handle)) ?? classes.get('*'));
  const node = bind(Object.create(Class.prototype), handle);
  node[reactions.wrapped]?.();
  return node;
}

function bind(node, handle) {
  handles.set(node, handle);
  return (wrappers[handle] = node);
}

/** The node's object, if it has been made. */
const wrapped = (handle) => wrappers[handle];

const isNode = (value) => handles.has(value);

/** @returns {number} */
function handleOf(node) {
  const handle = handles.get(node);
  if (handle === undefined) throw new TypeError('Illegal invocation');
  return handle;
}

/** Checks an argument. */
function expectNode(value, owner, method, position = 1) {
  if (!isNode(value)) throw new TypeError(`${failedTo(owner, method)} parameter ${position} is not of type 'Node'.`);
  return value;
}

/**
 * The node and its ancestors, innermost first.
 * @returns {any[]}
 */
function lineage(node) {
  const nodes = [];
  for (let at = handles.get(node); at !== undefined; at = dom.parent(at)) nodes.push(wrap(at));
  return nodes;
}

/**
 * @param {string} name
 * @param {string} opening see `failedTo`
 * @param {string} problem
 */
function domError(name, opening, problem) {
  const { DOMException } = require('../../web/dom-exception.js');
  return new DOMException(`${opening} ${problem}`, name);
}

/** Copies the members of `members` to each class, getters as getters. */
function mixInto(Classes, members) {
  for (const Class of Classes) Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

module.exports = {
  HTML,
  Wrapper,
  classes,
  domError,
  expectNode,
  handleOf,
  isNode,
  lineage,
  mixInto,
  reactions,
  wrap,
  wrapped,
};
