'use strict';
// Node, and the kinds of node that are not elements.

const dom = require('host:dom');
const { hooks } = require('../../web/events/index.js');
const { defineInterface, expectArguments, failedTo, showAs } = require('../../web/globals/platform.js');
const { nameTheRest } = require('../globals/lacking.js');
const { CLICK_EVENTS, isHeard } = require('../window/index.js');
const { NodeList, liveList } = require('./lists.js');
const tree = require('./tree.js');
const { Wrapper, classes, domError, expectNode, handleOf, lineage, nameOf, reactions, wrap } = require('./wrappers.js');

const TYPES = { '#text': 3, '#comment': 8, '#document': 9, '#doctype': 10, '#document-fragment': 11 };
const POSITIONS = {
  DISCONNECTED: 1,
  PRECEDING: 2,
  FOLLOWING: 4,
  CONTAINS: 8,
  CONTAINED_BY: 16,
  IMPLEMENTATION_SPECIFIC: 32,
};
const CONSTANTS = {
  ...Object.fromEntries(Object.entries(POSITIONS).map(([name, bit]) => [`DOCUMENT_POSITION_${name}`, bit])),
  ELEMENT_NODE: 1,
  ATTRIBUTE_NODE: 2,
  TEXT_NODE: 3,
  CDATA_SECTION_NODE: 4,
  PROCESSING_INSTRUCTION_NODE: 7,
  COMMENT_NODE: 8,
  DOCUMENT_NODE: 9,
  DOCUMENT_TYPE_NODE: 10,
  DOCUMENT_FRAGMENT_NODE: 11,
};

const STATEFUL = 'input, script, textarea';

const EXTRAS = Symbol('extras');

/**
 * What a node keeps besides its place in the tree, such as its `classList` or what was typed.
 * @returns {Record<string, any>}
 */
const extrasOf = (node) => (node[EXTRAS] ??= {});

class Node extends Wrapper {
  get nodeType() {
    return TYPES[nameOf(handleOf(this))] ?? CONSTANTS.ELEMENT_NODE;
  }

  get nodeName() {
    return nameOf(handleOf(this));
  }

  /** @returns {string | null} */
  get nodeValue() {
    return null;
  }

  set nodeValue(_ignored) {}

  /** @returns {string | null} */
  get textContent() {
    return dom.text(handleOf(this));
  }

  set textContent(text) {
    tree.replaceWithText(handleOf(this), `${text ?? ''}`);
  }

  get ownerDocument() {
    const root = this.isConnected ? wrap(0) : this.getRootNode();
    return root.nodeType !== CONSTANTS.DOCUMENT_NODE ? wrap(0) : root === this ? null : root;
  }

  get baseURI() {
    return wrap(0).URL;
  }

  get isConnected() {
    return dom.contains(0, handleOf(this));
  }

  get parentElement() {
    const parent = wrap(dom.parent(handleOf(this)));
    return parent?.nodeType === CONSTANTS.ELEMENT_NODE ? parent : null;
  }

  get childNodes() {
    return (extrasOf(this).childNodes ??= liveList(NodeList, () => tree.childrenOf(handleOf(this)).nodes));
  }

  hasChildNodes() {
    return dom.first(handleOf(this)) !== undefined;
  }

  getRootNode() {
    return lineage(this).at(-1);
  }

  contains(other) {
    return other != null && dom.contains(handleOf(this), handleOf(expectNode(other, 'Node', 'contains')));
  }

  compareDocumentPosition(other) {
    const [mine, theirs] = [
      lineage(this).reverse(),
      lineage(expectNode(other, 'Node', 'compareDocumentPosition')).reverse(),
    ];
    const fork = mine.findIndex((node, index) => node !== theirs[index]);
    if (this === other) return 0;
    if (fork === 0) return POSITIONS.DISCONNECTED | POSITIONS.IMPLEMENTATION_SPECIFIC | POSITIONS.FOLLOWING;
    if (fork < 0) return POSITIONS.CONTAINED_BY | POSITIONS.FOLLOWING;
    if (fork === theirs.length) return POSITIONS.CONTAINS | POSITIONS.PRECEDING;
    const siblings = [...mine[fork - 1].childNodes];
    return siblings.indexOf(theirs[fork]) < siblings.indexOf(mine[fork]) ? POSITIONS.PRECEDING : POSITIONS.FOLLOWING;
  }

  isSameNode(other) {
    return this === other;
  }

  isEqualNode(other) {
    return other != null && this.nodeType === other.nodeType && markupOf(this) === markupOf(other);
  }

  cloneNode(deep = false) {
    const copy = wrap(dom.clone(handleOf(this), Boolean(deep)));
    if (dom.query(handleOf(this), STATEFUL, false)?.length || copy.matches?.(STATEFUL)) copyStates(this, copy);
    tree.watchers.copied?.(this, handleOf(copy));
    return copy;
  }

  appendChild(node) {
    tree.insert(this, expectNode(node, 'Node', 'appendChild'), null, failedTo('Node', 'appendChild'));
    return node;
  }

  insertBefore(node, before) {
    const opening = failedTo('Node', 'insertBefore');
    expectArguments(arguments.length, 2, 'Node', 'insertBefore');
    expectNode(node, 'Node', 'insertBefore');
    if (before != null) expectChild(this, before, opening, 'before which the new node is to be inserted');
    tree.insert(this, node, before, opening);
    return node;
  }

  replaceChild(node, old) {
    const opening = failedTo('Node', 'replaceChild');
    expectNode(node, 'Node', 'replaceChild');
    expectChild(this, expectNode(old, 'Node', 'replaceChild', 2), opening, 'to be replaced');
    tree.insert(this, node, old.nextSibling, opening, old);
    return old;
  }

  removeChild(node) {
    expectChild(this, expectNode(node, 'Node', 'removeChild'), failedTo('Node', 'removeChild'), 'to be removed');
    tree.remove(node);
    return node;
  }

  normalize() {
    for (const child of [...this.childNodes]) {
      const previous = child.previousSibling;
      if (!(child instanceof Text)) child.normalize();
      else if (child.data !== '' && previous instanceof Text) previous.appendData(child.data);
      if (child instanceof Text && (child.data === '' || previous instanceof Text)) tree.remove(child);
    }
  }

  /** The mouse's own presses and clicks do not get past a disabled control. */
  [hooks.parent](event) {
    const parent = wrap(dom.parent(handleOf(this)));
    return parent?.[reactions.blocks]?.(event) ? null : parent;
  }

  /** @param {string} type */
  [hooks.listenersChanged](type) {
    if (CLICK_EVENTS.includes(type)) noteListeners(this);
  }

  /** A click's default action is that of the nearest element that has one. */
  [hooks.activate](event) {
    if (event.type !== 'click' || !('button' in event)) return undefined;
    const path = event.bubbles ? event.composedPath() : [this];
    return path.find((node) => node[reactions.clicked])?.[reactions.clicked](event);
  }
}

const LINKS = {
  parentNode: 'parent',
  firstChild: 'first',
  lastChild: 'last',
  nextSibling: 'next',
  previousSibling: 'previous',
};
for (const [name, link] of Object.entries(LINKS)) {
  Object.defineProperty(Node.prototype, name, {
    get() {
      return wrap(dom[link](handleOf(this)));
    },
    configurable: true,
  });
}

class CharacterData extends Node {
  get data() {
    return dom.text(handleOf(this));
  }

  set data(text) {
    tree.setData(this, text === null ? '' : `${text}`);
  }

  get length() {
    return this.data.length;
  }

  substringData(offset, count) {
    return this.data.slice(offset, offset + count);
  }

  appendData(text) {
    this.data += text;
  }

  replaceData(offset, count, text) {
    this.data = this.data.slice(0, offset) + text + this.data.slice(offset + count);
  }

  insertData(offset, text) {
    this.replaceData(offset, 0, text);
  }

  deleteData(offset, count) {
    this.replaceData(offset, count, '');
  }
}

for (const name of ['nodeValue', 'textContent']) {
  Object.defineProperty(CharacterData.prototype, name, {
    ...Object.getOwnPropertyDescriptor(CharacterData.prototype, 'data'),
  });
}

class Text extends CharacterData {
  constructor(text = '') {
    super(() => dom.create('#text', `${text}`));
  }

  get wholeText() {
    let [first, text] = [/** @type {any} */ (this), ''];
    while (first.previousSibling instanceof Text) first = first.previousSibling;
    for (let node = first; node?.nodeType === CONSTANTS.TEXT_NODE; node = node.nextSibling) text += node.data;
    return text;
  }

  splitText(offset) {
    const [rest, parent] = [new Text(this.data.slice(offset)), wrap(dom.parent(handleOf(this)))];
    this.data = this.data.slice(0, offset);
    parent?.insertBefore(rest, wrap(dom.next(handleOf(this))));
    return rest;
  }
}

class Comment extends CharacterData {
  constructor(text = '') {
    super(() => dom.create('#comment', `${text}`));
  }
}

class DocumentFragment extends Node {
  constructor() {
    super(() => dom.create('#document-fragment', ''));
  }

  getElementById(id) {
    return wrap(dom.query(handleOf(this), `[id=${JSON.stringify(`${id}`)}]`, false)?.[0]);
  }
}

class DocumentType extends Node {
  get name() {
    return 'html';
  }

  get nodeName() {
    return this.name;
  }
}

[Node, CharacterData, Text, Comment, DocumentFragment, DocumentType].forEach((Class) => defineInterface(Class));
[Node, Text, DocumentType].forEach((Class) => nameTheRest(Class.prototype, Class.name));
Object.assign(Node, CONSTANTS);
Object.assign(Node.prototype, CONSTANTS);
showAs(Node, (node) => ({ nodeName: node.nodeName }));
showAs(CharacterData, (node) => ({ data: node.data }));
classes
  .set('#text', Text)
  .set('#comment', Comment)
  .set('#document-fragment', DocumentFragment)
  .set('#doctype', DocumentType);

/** Tells the tree whether a click can reach a listener here. The document stands for the window. */
function noteListeners(node = wrap(0)) {
  const targets = handleOf(node) === 0 ? [node, globalThis] : [node];
  const isListening = targets.some((target) => CLICK_EVENTS.some((type) => isHeard(target, type)));
  dom.setListening(handleOf(node), isListening);
}

/** A copy keeps what was typed or ticked, and a script that has run does not run again. */
function copyStates(original, copy) {
  const [from, to] = [original, copy].map((root) => [root, ...root.querySelectorAll(STATEFUL)]);
  to.forEach((node, index) => {
    const { value, checked, hasStarted } = extrasOf(from[index]);
    Object.assign(extrasOf(node), node.localName === 'script' ? { hasStarted } : { value, checked });
  });
}

function markupOf(node) {
  return node instanceof CharacterData ? node.data : dom.outerHtml(handleOf(node));
}

function expectChild(parent, child, opening, role) {
  if (child.parentNode !== parent)
    throw domError('NotFoundError', opening, `The node ${role} is not a child of this node.`);
}

module.exports = { CharacterData, Comment, DocumentFragment, DocumentType, Node, Text, extrasOf, noteListeners };
