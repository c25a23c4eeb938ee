'use strict';
// Element: attributes and markup.

const dom = require('host:dom');
const { INSPECT, expectArguments, failedTo, hide } = require('../../web/globals/platform.js');
const { nameTheRest } = require('../globals/lacking.js');
const { boxMembers } = require('./boxes.js');
const { childMembers, parentMembers } = require('./family.js');
const { CharacterData, DocumentFragment, Node, extrasOf } = require('./node.js');
const { matches } = require('./queries.js');
const { defineElement } = require('./reflection.js');
const tree = require('./tree.js');
const { HTML, domError, handleOf, lineage, mixInto, nameOf, reactions, wrap } = require('./wrappers.js');

/** On `<body>`, the handlers of these events are the window's. */
const WINDOW_EVENTS = `beforeunload blur error focus hashchange load message pagehide pageshow popstate rejectionhandled
  resize scroll storage unhandledrejection unload`.split(/\s+/);
const RAW_TEXT_TAGS = ['script', 'style', 'textarea', 'title'];

class Element extends Node {
  get localName() {
    return nameOf(handleOf(this));
  }

  get namespaceURI() {
    return dom.namespace(handleOf(this));
  }

  get tagName() {
    return this.namespaceURI === HTML ? this.localName.toUpperCase() : this.localName;
  }

  get nodeName() {
    return this.tagName;
  }

  get classList() {
    return (extrasOf(this).classList ??= require('./tokens.js').tokenList(this, 'class'));
  }

  set classList(text) {
    this.classList.value = text;
  }

  get attributes() {
    return require('./attributes.js').attributesOf(this);
  }

  get innerHTML() {
    tree.unwrittenStyles.clear();
    return dom.innerHtml(contentOf(this));
  }

  set innerHTML(html) {
    const text = html === null ? '' : `${html}`;
    if (RAW_TEXT_TAGS.includes(this.localName)) tree.replaceWithText(handleOf(this), text);
    else tree.replaceAll(contentOf(this), handleOf(parseInto(this, text)));
  }

  get outerHTML() {
    tree.unwrittenStyles.clear();
    return dom.outerHtml(handleOf(this));
  }

  set outerHTML(html) {
    const parent = wrap(dom.parent(handleOf(this)));
    parent?.replaceChild(parseInto(parent, `${html}`), this);
  }

  getAttributeNames() {
    return dom.attributeNames(handleOf(this));
  }

  getAttribute(name) {
    return dom.attribute(handleOf(this), attributeName(this, name)) ?? null;
  }

  getAttributeNode(name) {
    return this.attributes.getNamedItem(attributeName(this, name));
  }

  hasAttribute(name) {
    return this.getAttribute(name) !== null;
  }

  hasAttributes() {
    return this.getAttributeNames().length > 0;
  }

  setAttribute(name, value) {
    expectArguments(arguments.length, 2, 'Element', 'setAttribute');
    if (!/^[^\s/>=]+$/.test(name)) {
      throw domError(
        'InvalidCharacterError',
        failedTo('Element', 'setAttribute'),
        `'${name}' is not a valid attribute name.`,
      );
    }
    tree.setAttribute(this, attributeName(this, name), `${value}`);
  }

  removeAttribute(name) {
    tree.setAttribute(this, attributeName(this, name), null);
  }

  toggleAttribute(name, force = undefined) {
    const isWanted = Boolean(force ?? !this.hasAttribute(name));
    if (isWanted !== this.hasAttribute(name)) tree.setAttribute(this, attributeName(this, name), isWanted ? '' : null);
    return isWanted;
  }

  // An attribute is known by its name alone.
  getAttributeNS(_namespace, name) {
    return this.getAttribute(name);
  }

  hasAttributeNS(_namespace, name) {
    return this.hasAttribute(name);
  }

  setAttributeNS(_namespace, name, value) {
    this.setAttribute(name, value);
  }

  removeAttributeNS(_namespace, name) {
    this.removeAttribute(name);
  }

  getHTML() {
    return this.innerHTML;
  }

  matches(selector) {
    return matches(this, selector, 'matches');
  }

  closest(selector) {
    return lineage(this).find((node) => node instanceof Element && matches(node, selector, 'closest')) ?? null;
  }

  insertAdjacentElement(where, element) {
    return insertAdjacent(this, where, 'insertAdjacentElement', () => element);
  }

  insertAdjacentText(where, text) {
    insertAdjacent(this, where, 'insertAdjacentText', () => wrap(dom.create('#text', `${text}`)));
  }

  insertAdjacentHTML(where, html) {
    insertAdjacent(this, where, 'insertAdjacentHTML', (parent) => parseInto(parent, `${html}`));
  }

  animate(keyframes, options = undefined) {
    return require('../animations/index.js').animate(this, keyframes, options);
  }

  /** @param {{ subtree?: boolean }} [options] */
  getAnimations(options = undefined) {
    return require('../animations/index.js').animationsOf(this, options?.subtree);
  }

  [reactions.wrapped]() {
    for (const name of this.getAttributeNames()) setInlineHandler(this, name, this.getAttribute(name));
  }

  [reactions.attributeChanged](name, value, _oldValue) {
    setInlineHandler(this, name, value);
  }
}

mixInto([Element], boxMembers);
mixInto([Element, DocumentFragment], parentMembers);
mixInto([Element, CharacterData], childMembers);
Object.assign(Element.prototype, { assignedSlot: null, prefix: null, shadowRoot: null });
hide(Element.prototype, 'webkitMatchesSelector', Element.prototype.matches);
nameTheRest(DocumentFragment.prototype, 'DocumentFragment');
defineElement(Element);
hide(Element.prototype, INSPECT, function () {
  return this.outerHTML;
});

/** Parses markup as the content of `context`. The scripts in it will never run. */
function parseInto(context, html, keepsScripts = false) {
  const isTemplate = context.localName === 'template';
  const handle = dom.parseFragment(handleOf(context), isTemplate ? `<template>${html}</template>` : html);
  const fragment = wrap(isTemplate ? dom.contents(/** @type {number} */ (dom.first(handle))) : handle);
  if (!keepsScripts && /<script/i.test(html)) {
    for (const script of fragment.querySelectorAll('script')) extrasOf(script).hasStarted = true;
  }
  return fragment;
}

function insertAdjacent(element, where, method, make) {
  const opening = failedTo('Element', method);
  const places = {
    beforebegin: [element.parentNode, element],
    afterbegin: [element, element.firstChild],
    beforeend: [element, null],
    afterend: [element.parentNode, element.nextSibling],
  };
  const [parent, before] = places[`${where}`.toLowerCase()] ?? [];
  if (parent === undefined) {
    const problem = `The value provided ('${where}') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.`;
    throw domError('SyntaxError', opening, problem);
  }
  if (parent === null && method === 'insertAdjacentHTML')
    throw domError('NoModificationAllowedError', opening, 'The element has no parent.');
  const node = parent && make(parent);
  if (parent) tree.insert(parent, node, before, opening);
  return node;
}

function setInlineHandler(element, name, code) {
  if (name.startsWith('on')) require('./inline-handlers.js').setInlineHandler(element, name, code);
}

const contentOf = (element) => dom.contents(handleOf(element)) ?? handleOf(element);

function attributeName(element, name) {
  const lower = `${name}`.toLowerCase();
  return lower === name || element.namespaceURI === HTML ? lower : `${name}`;
}

module.exports = { Element, WINDOW_EVENTS, parseInto };
