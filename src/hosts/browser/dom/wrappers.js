'use strict';
// The one object that stands for each node of the tree.

const dom = require('host:dom');
const { EventTarget } = require('../../web/events/index.js');
const { failedTo, refuseConstruction } = require('../../web/globals/platform.js');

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
  /** `(event) => boolean`: whether an event from inside it ends before it. */
  blocks: Symbol('blocks'),
};

/** The class for each tag, or name such as `#text`. `svg:*` takes all of SVG. @type {Map<string, any>} */
const classes = new Map();

/** The file that defines the class of each of these tags. It is loaded when the first is used. */
const HOMES = new Map(
  Object.entries({
    './controls.js': 'button fieldset label output progress',
    './inputs.js': 'input textarea',
    './selects.js': 'option select',
    './elements.js': 'a details dialog summary template',
    './forms.js': 'form',
    './resources.js': 'iframe img link',
    './scripts.js': 'script',
    './tables.js': 'table tbody td tfoot th thead tr',
  }).flatMap(([file, tags]) => tags.split(' ').map((tag) => [tag, file])),
);

const HANDLE = Symbol('handle');

/** These two go by handle. @type {any[]} */
const wrappers = [];
/** @type {string[]} */
const names = [];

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
  return wrappers[handle] ?? wrapAs(handle, classOf(nameOf(handle), dom.namespace(handle)));
}

/**
 * @param {string} namespace
 * @param {string} tag
 */
function createElement(namespace, tag) {
  const handle = dom.createElement(namespace, tag);
  names[handle] = tag;
  return bind(Object.create(classOf(tag, namespace).prototype), handle);
}

function classOf(name, namespace = HTML) {
  if (namespace !== HTML) return classes.get('svg:*');
  const home = classes.has(name) ? undefined : HOMES.get(name);
  if (home) require(home);
  return classes.get(name) ?? require('./html-element.js').plainClassFor(name);
}

function wrapAs(handle, Class) {
  const node = bind(Object.create(Class.prototype), handle);
  node[reactions.wrapped]?.();
  return node;
}

function bind(node, handle) {
  node[HANDLE] = handle;
  return (wrappers[handle] = node);
}

/** An element's tag, or `#text` and the like. */
const nameOf = (handle) => (names[handle] ??= dom.name(handle));

/** The node's object, if it has been made. */
const wrapped = (handle) => wrappers[handle];

const isNode = (value) => value?.[HANDLE] !== undefined;

/** @returns {number} */
function handleOf(node) {
  const handle = node?.[HANDLE];
  if (handle === undefined) throw new TypeError('Illegal invocation');
  return handle;
}

/** Checks an argument. */
function expectNode(value, owner, method, position = 1) {
  if (!isNode(value)) throw new TypeError(`${failedTo(owner, method)} parameter ${position} is not of type 'Node'.`);
  return value;
}

/** Checks the argument of an observer's constructor. */
function expectCallback(owner, callback) {
  if (typeof callback === 'function') return;
  const problem =
    callback === undefined ? '1 argument required, but only 0 present.' : "parameter 1 is not of type 'Function'.";
  throw new TypeError(`${failedTo(owner)} ${problem}`);
}

/**
 * The node and its ancestors, innermost first.
 * @returns {any[]}
 */
function lineage(node) {
  const nodes = [];
  for (let at = node?.[HANDLE]; at !== undefined; at = dom.parent(at)) nodes.push(wrap(at));
  return nodes;
}

/**
 * @param {string} name
 * @param {string} opening see `failedTo`
 * @param {string} problem
 */
function domError(name, opening, problem) {
  const { DOMException } = require('../../web/dom_exception/index.js');
  return new DOMException(`${opening} ${problem}`, name);
}

function childNamed(parent, tag) {
  let child = dom.first(parent);
  while (child !== undefined && nameOf(child) !== tag) child = dom.next(child);
  return child;
}

/** Copies the members of `members` to each class, getters as getters. */
function mixInto(Classes, members) {
  for (const Class of Classes) Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

module.exports = {
  HTML,
  Wrapper,
  childNamed,
  classes,
  createElement,
  domError,
  expectCallback,
  expectNode,
  handleOf,
  isNode,
  lineage,
  mixInto,
  nameOf,
  reactions,
  wrap,
  wrapped,
};
