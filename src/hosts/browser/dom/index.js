'use strict';
// The document, and with it every class of the DOM.

const { isLoneScriptRunning } = require('host:loading');
const dom = require('host:dom');
const { CustomEvent, Event, defineHandlers, hooks } = require('../../web/events/index.js');
const { defineInterface, failedTo } = require('../../web/globals/platform.js');
const { absent, nameTheRest } = require('../globals/lacking.js');
const { page, readyState } = require('../window/index.js');
const { Element, parseInto } = require('./element.js');
const { liveSelection, parentMembers } = require('./family.js');
const htmlElements = require('./html-element.js');
const { HTMLCollection, NodeList } = require('./lists.js');
const nodes = require('./node.js');
const { addStandIn } = require('./queries.js');
const { HTML, childNamed, classes, createElement, domError, handleOf, mixInto, wrap } = require('./wrappers.js');

const { Comment, DocumentFragment, Node, Text } = nodes;

/** @type {Record<string, { handle: number, parent?: number }>} */
const topElements = {};

class Document extends Node {
  get readyState() {
    return this === document ? readyState() : 'complete';
  }

  get documentElement() {
    return wrap(childNamed(handleOf(this), 'html'));
  }

  get doctype() {
    return wrap(childNamed(handleOf(this), '#doctype'));
  }

  get compatMode() {
    return this.doctype ? 'CSS1Compat' : 'BackCompat';
  }

  get scrollingElement() {
    return this.documentElement;
  }

  get head() {
    return topElement(this, 'head');
  }

  get body() {
    return topElement(this, 'body');
  }

  get title() {
    return (
      wrap(dom.query(handleOf(this), 'title', false)?.[0])
        ?.textContent.trim()
        .replace(/\s+/g, ' ') ?? ''
    );
  }

  set title(text) {
    const title =
      wrap(dom.query(handleOf(this), 'title', false)?.[0]) ?? this.head?.appendChild(this.createElement('title'));
    if (title) title.textContent = text;
  }

  get textContent() {
    return null;
  }

  get currentScript() {
    const { parsing } = require('./scripts.js');
    return parsing.current ?? (isLoneScriptRunning() ? wrap(dom.query(0, 'script', false)?.[0]) : null);
  }

  get activeElement() {
    return require('./focus.js').focused() ?? this.body;
  }

  /** @returns {any} */
  get location() {
    return require('../location/index.js').location;
  }

  set location(address) {
    this.location.assign(address);
  }

  get defaultView() {
    return this === document ? globalThis : null;
  }

  get timeline() {
    return require('../animations/index.js').timeline;
  }

  get implementation() {
    return require('./documents.js').implementation;
  }

  get documentURI() {
    return this.URL;
  }

  get domain() {
    return this.location.hostname;
  }

  get URL() {
    return `${this.location}`;
  }

  get cookie() {
    return require('../storage/cookies.js').readCookies();
  }

  set cookie(text) {
    require('../storage/cookies.js').writeCookie(`${text}`);
  }

  get forms() {
    return liveSelection(this, 'form');
  }

  get images() {
    return liveSelection(this, 'img');
  }

  get links() {
    return liveSelection(this, 'a[href]');
  }

  get scripts() {
    return liveSelection(this, 'script');
  }

  getElementById(id) {
    if (this !== document) return DocumentFragment.prototype.getElementById.call(this, id);
    return wrap(dom.byId(`${id}`) ?? (addStandIn(`#${id}`) ? dom.byId(`${id}`) : undefined));
  }

  getElementsByName(name) {
    return liveSelection(this, `[name=${JSON.stringify(`${name}`)}]`, NodeList);
  }

  createElement(tag) {
    return this.createElementNS(HTML, `${tag}`.toLowerCase());
  }

  createElementNS(namespace, tag) {
    if (!/^[a-z_][^\s/>]*$/i.test(tag)) {
      throw domError(
        'InvalidCharacterError',
        failedTo('Document', 'createElement'),
        `The tag name provided ('${tag}') is not a valid name.`,
      );
    }
    const Custom = tag.includes('-') && classes.get(`custom:${tag}`);
    return Custom ? new Custom() : createElement(`${namespace}`, tag);
  }

  createTextNode(text) {
    return new Text(`${text}`);
  }

  createComment(text) {
    return new Comment(`${text}`);
  }

  createDocumentFragment() {
    return new DocumentFragment();
  }

  createEvent(kind) {
    if (/^mouse/i.test(kind)) return new (require('../events/kinds.js').MouseEvent)('');
    return /^custom/i.test(kind) ? new CustomEvent('') : new Event('');
  }

  createTreeWalker(root, whatToShow = undefined, filter = undefined) {
    return new (require('./traversal.js').TreeWalker)(root, whatToShow, filter);
  }

  createNodeIterator(root, whatToShow = undefined, filter = undefined) {
    return new (require('./traversal.js').NodeIterator)(root, whatToShow, filter);
  }

  getAnimations() {
    return require('../animations/index.js').animationsOf(this, true);
  }

  importNode(node, deep = false) {
    return node.cloneNode(deep);
  }

  adoptNode(node) {
    node.remove();
    return node;
  }

  hasFocus() {
    return true;
  }

  /** While the page is being parsed, this adds to it. Later it replaces the whole page. */
  write(...parts) {
    if (this.readyState !== 'loading' && !isRewritten) {
      this.body.replaceChildren();
      isRewritten = true;
    }
    require('./scripts.js').write(parseInto(this.body ?? this.createElement('body'), parts.join(''), true));
  }

  close() {}

  writeln(...parts) {
    this.write(...parts, '\n');
  }

  /** The window comes after the document in an event's path, but never hears of a resource's `load`. */
  [hooks.parent](event) {
    return event.type === 'load' || this !== document ? null : globalThis;
  }
}

let isRewritten = false;

class HTMLDocument extends Document {}

mixInto([Document], parentMembers);
Object.assign(Document.prototype, {
  visibilityState: 'visible',
  hidden: false,
  referrer: '',
  characterSet: 'UTF-8',
  charset: 'UTF-8',
  designMode: 'off',
  fullscreenElement: null,
  pointerLockElement: null,
  prerendering: false,
  contentType: 'text/html',
  // It passes for undefined, so that old tests for Internet Explorer fail.
  all: undefined,
});
// Pages test for these before they use them.
for (const name of ['adoptedStyleSheets', 'fonts', 'styleSheets']) {
  Object.defineProperty(Document.prototype, name, { get: () => absent(`document.${name}`), configurable: true });
}
defineHandlers(Document.prototype, [...htmlElements.HANDLED_EVENTS, 'readystatechange', 'visibilitychange']);
defineInterface(Document);
defineInterface(HTMLDocument);
nameTheRest(Document.prototype, 'Document');
classes.set('#document', HTMLDocument);

const document = (page.document = wrap(0));

/** `<head>` or `<body>`. The last answer stands for as long as it is still in its place. */
function topElement(owner, tag) {
  const known = owner === document && topElements[tag];
  if (known && dom.parent(known.handle) === known.parent) return wrap(known.handle);
  const parent = childNamed(handleOf(owner), 'html');
  const handle = parent && childNamed(parent, tag);
  if (handle && owner === document) topElements[tag] = { handle, parent };
  return wrap(handle);
}

function Image(width = undefined, height = undefined) {
  return Object.assign(document.createElement('img'), width && { width }, height && { height });
}

function Option(text = '', value = undefined, defaultSelected = false, selected = false) {
  const option = Object.assign(document.createElement('option'), { text }, value === undefined ? {} : { value });
  return Object.assign(option, { defaultSelected, selected });
}

module.exports = {
  ...nodes,
  ...htmlElements,
  Document,
  Element,
  HTMLCollection,
  HTMLDocument,
  Image,
  NodeList,
  Option,
  document,
};
