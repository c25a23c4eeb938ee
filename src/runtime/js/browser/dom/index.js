'use strict';
// The document, and with it every class of the DOM.

const { isLoneScriptRunning } = require('host:browser');
const dom = require('host:dom');
const { CustomEvent, Event, defineHandlers, hooks } = require('../../web/events.js');
const { defineInterface, failedTo, lacking } = require('../../web/platform.js');
const { page, readyState } = require('../window.js');
const { Element, parseInto } = require('./element.js');
const { liveSelection, parentMembers } = require('./family.js');
const htmlElements = require('./html-element.js');
const { HTMLCollection, NodeList } = require('./lists.js');
const nodes = require('./node.js');
const { addStandIn } = require('./queries.js');
const { HTML, classes, createElement, domError, mixInto, nameOf, wrap } = require('./wrappers.js');

const { Comment, DocumentFragment, Node, Text } = nodes;

const cookies = new Map();
/** @type {Record<string, { handle: number, parent?: number }>} */
const topElements = {};

class Document extends Node {
  get readyState() {
    return readyState();
  }

  get documentElement() {
    return document.firstElementChild;
  }

  get doctype() {
    return wrap(childNamed(0, '#doctype'));
  }

  get compatMode() {
    return this.doctype ? 'CSS1Compat' : 'BackCompat';
  }

  get scrollingElement() {
    return this.documentElement;
  }

  get head() {
    return topElement('head');
  }

  get body() {
    return topElement('body');
  }

  get title() {
    return (
      wrap(dom.query(0, 'title', false)?.[0])
        ?.textContent.trim()
        .replace(/\s+/g, ' ') ?? ''
    );
  }

  set title(text) {
    const title = wrap(dom.query(0, 'title', false)?.[0]) ?? this.head?.appendChild(this.createElement('title'));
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

  get location() {
    return require('../location.js').location;
  }

  get URL() {
    return `${this.location}`;
  }

  get cookie() {
    return [...cookies.values()].join('; ');
  }

  set cookie(text) {
    const [pair] = `${text}`.split(';');
    cookies.set(pair.split('=')[0].trim(), pair.trim());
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
    if (/^mouse/i.test(kind)) return new (require('../event-kinds.js').MouseEvent)('');
    return /^custom/i.test(kind) ? new CustomEvent('') : new Event('');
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
    const { parsing } = require('./scripts.js');
    const parent = parsing.script?.parentNode ?? this.body;
    const written = parseInto(this.body ?? this.createElement('body'), parts.join(''), true);
    if (!this.body) parsing.early.push(...written.childNodes);
    parent?.append(written);
  }

  close() {}

  writeln(...parts) {
    this.write(...parts, '\n');
  }

  /** The window comes after the document in an event's path, but never hears of a resource's `load`. */
  [hooks.parent](event) {
    return event.type === 'load' ? null : globalThis;
  }
}

let isRewritten = false;

class HTMLDocument extends Document {}

mixInto([Document], parentMembers);
Object.assign(Document.prototype, {
  defaultView: globalThis,
  visibilityState: 'visible',
  hidden: false,
  referrer: '',
  characterSet: 'UTF-8',
  contentType: 'text/html',
});
lacking(
  Document.prototype,
  'document',
  `createAttribute createNodeIterator createRange createTreeWalker elementFromPoint evaluate execCommand getAnimations
  getSelection open startViewTransition`,
);
for (const name of ['fonts', 'implementation', 'styleSheets', 'timeline']) {
  Object.defineProperty(Document.prototype, name, {
    get: () => require('../lacking.js').absent(`document.${name}`),
    configurable: true,
  });
}
defineHandlers(Document.prototype, [...htmlElements.HANDLED_EVENTS, 'readystatechange', 'visibilitychange']);
defineInterface(Document);
defineInterface(HTMLDocument);
classes.set('#document', HTMLDocument);

const document = (page.document = wrap(0));

/** `<head>` or `<body>`. The last answer stands for as long as it is still in its place. */
function topElement(tag) {
  const known = topElements[tag];
  if (known && dom.parent(known.handle) === known.parent) return wrap(known.handle);
  const parent = childNamed(0, 'html');
  const handle = parent && childNamed(parent, tag);
  if (handle) topElements[tag] = { handle, parent };
  return wrap(handle);
}

function childNamed(parent, tag) {
  let child = dom.first(parent);
  while (child !== undefined && nameOf(child) !== tag) child = dom.next(child);
  return child;
}

function getComputedStyle(element) {
  return require('./layout.js').computedStyle(element);
}

function Image() {
  return document.createElement('img');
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
  getComputedStyle,
};
