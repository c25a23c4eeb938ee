'use strict';
// TreeWalker and NodeIterator.

const { defineInterface } = require('../../web/globals/platform.js');
const { expectNode } = require('./wrappers.js');

const [ACCEPT, REJECT, SKIP] = [1, 2, 3];

const NodeFilter = {
  FILTER_ACCEPT: ACCEPT,
  FILTER_REJECT: REJECT,
  FILTER_SKIP: SKIP,
  SHOW_ALL: 0xffffffff,
  SHOW_ELEMENT: 0x1,
  SHOW_ATTRIBUTE: 0x2,
  SHOW_TEXT: 0x4,
  SHOW_CDATA_SECTION: 0x8,
  SHOW_PROCESSING_INSTRUCTION: 0x40,
  SHOW_COMMENT: 0x80,
  SHOW_DOCUMENT: 0x100,
  SHOW_DOCUMENT_TYPE: 0x200,
  SHOW_DOCUMENT_FRAGMENT: 0x400,
};

const FORWARD = { child: 'firstChild', sibling: 'nextSibling' };
const BACKWARD = { child: 'lastChild', sibling: 'previousSibling' };

class Traversal {
  /** @param {any} [filter] */
  constructor(root, whatToShow = NodeFilter.SHOW_ALL, filter = null) {
    this.root = expectNode(root, 'Document', `create${new.target.name}`);
    this.whatToShow = whatToShow >>> 0;
    this.filter = filter;
  }
}

class TreeWalker extends Traversal {
  currentNode = this.root;

  parentNode() {
    let node = this.currentNode;
    do node = node === this.root ? null : node.parentNode;
    while (node && judge(this, node) !== ACCEPT);
    return this.#arrive(node);
  }

  firstChild() {
    return this.#search(this.currentNode.firstChild, FORWARD, (parent) => parent === this.currentNode);
  }

  lastChild() {
    return this.#search(this.currentNode.lastChild, BACKWARD, (parent) => parent === this.currentNode);
  }

  nextSibling() {
    return this.#sibling(FORWARD);
  }

  previousSibling() {
    return this.#sibling(BACKWARD);
  }

  nextNode() {
    const isRoot = (node) => node === this.root;
    return this.#search(this.currentNode.firstChild ?? past(this.currentNode, FORWARD, isRoot), FORWARD, isRoot);
  }

  previousNode() {
    for (let node = this.currentNode; node && node !== this.root;) {
      const sibling = node.previousSibling;
      node = sibling ?? node.parentNode;
      let verdict = node && judge(this, node);
      while (sibling && verdict !== REJECT && node.lastChild) verdict = judge(this, (node = node.lastChild));
      if (verdict === ACCEPT) return this.#arrive(node);
    }
    return null;
  }

  #sibling(way) {
    const isLimit = (node) => node === this.root || (node !== this.currentNode && judge(this, node) === ACCEPT);
    const isAncestorLimit = (node) => node.contains(this.currentNode) && isLimit(node);
    return this.#search(past(this.currentNode, way, isAncestorLimit), way, isAncestorLimit);
  }

  /** Goes into the nodes that are skipped, and round those that are rejected. */
  #search(start, way, isLimit) {
    for (let node = start; node;) {
      const verdict = judge(this, node);
      if (verdict === ACCEPT) return this.#arrive(node);
      node = (verdict !== REJECT && node[way.child]) || past(node, way, isLimit);
    }
    return null;
  }

  #arrive(node) {
    if (node) this.currentNode = node;
    return node;
  }
}

class NodeIterator extends Traversal {
  referenceNode = this.root;
  pointerBeforeReferenceNode = true;
  /** Where the reference stood, in case it is removed. @type {any[]} */
  #place = [];

  nextNode() {
    return this.#step(false, (node) => node.firstChild ?? past(node, FORWARD, (each) => each === this.root));
  }

  previousNode() {
    return this.#step(true, (node) => (node === this.root ? null : before(node.previousSibling, node.parentNode)));
  }

  detach() {}

  #step(isBackward, after) {
    if (!this.root.contains(this.referenceNode)) {
      const [previous, parent] = this.#place.map((node) => (this.root.contains(node) ? node : null));
      [this.referenceNode, this.pointerBeforeReferenceNode] = [before(previous, parent) ?? this.root, false];
    }
    let node = this.pointerBeforeReferenceNode === isBackward ? after(this.referenceNode) : this.referenceNode;
    while (node && judge(this, node) !== ACCEPT) node = after(node);
    if (!node) return null;
    [this.referenceNode, this.pointerBeforeReferenceNode] = [node, isBackward];
    this.#place = [node.previousSibling, node.parentNode];
    return node;
  }
}

defineInterface(TreeWalker);
defineInterface(NodeIterator);

function judge({ whatToShow, filter }, node) {
  if (!(whatToShow & (1 << (node.nodeType - 1)))) return SKIP;
  return filter ? Number(typeof filter === 'function' ? filter(node) : filter.acceptNode(node)) : ACCEPT;
}

/** The next node that is not inside `node`, without climbing out of one that `isLimit`. */
function past(node, way, isLimit) {
  for (let at = node; at && !isLimit(at); at = at.parentNode) if (at[way.sibling]) return at[way.sibling];
  return null;
}

/** The node that comes just before one with this previous sibling and this parent. */
function before(sibling, parent) {
  let node = sibling;
  while (node?.lastChild) node = node.lastChild;
  return node ?? parent;
}

module.exports = { NodeFilter, NodeIterator, TreeWalker };
