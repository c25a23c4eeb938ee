'use strict';
// The document, and with it every class of the DOM.

const { isLoneScriptRunning } = require('host:browser');
const dom = require('host:dom');
const { CustomEvent, Event, defineHandlers, hooks } = require('../../web/events.js');
const { defineInterface, failedTo, hide, lacking } = require('../../web/platform.js');
const { page, readyState } = require('../window.js');
const { FormData } = require('./controls.js');
const { Element, parseInto } = require('./element.js');
const { liveSelection, parentMembers } = require('./family.js');
const { HANDLED_EVENTS, HTMLElement, SVGElement } = require('./html-element.js');
const { HTMLCollection, NodeList } = require('./lists.js');
const { CharacterData, Comment, DocumentFragment, Node, Text, noteListeners } = require('./node.js');
const { addStandIn } = require('./queries.js');
const { parsing } = require('./scripts.js');
const { HTML, classes, domError, mixInto, wrap } = require('./wrappers.js');

const cookies = new Map();

class Document extends Node {
  get readyState() {
    return readyState();
  }

  get documentElement() {
    return document.firstElementChild;
  }

  get head() {
    return childNamed(this.documentElement, 'head');
  }

  get body() {
    return childNamed(this.documentElement, 'body');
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
    return Custom ? new Custom() : wrap(dom.createElement(`${namespace}`, tag));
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
Object.assign(Document.prototype, { defaultView: globalThis, visibilityState: 'visible', hidden: false, referrer: '' });
lacking(
  Document.prototype,
  'document',
  `createAttribute createNodeIterator createRange createTreeWalker elementFromPoint evaluate execCommand getAnimations
  getSelection open startViewTransition`,
);
for (const name of ['fonts', 'implementation', 'timeline']) {
  Object.defineProperty(Document.prototype, name, {
    get: () => require('../lacking.js').absent(`document.${name}`),
    configurable: true,
  });
}
defineHandlers(Document.prototype, [...HANDLED_EVENTS, 'readystatechange', 'visibilitychange']);
defineInterface(Document);
defineInterface(HTMLDocument);
classes.set('#document', HTMLDocument);

const document = (page.document = wrap(0));

function childNamed(parent, tag) {
  let child = parent?.firstElementChild ?? null;
  while (child && child.localName !== tag) child = child.nextElementSibling;
  return child;
}

function getComputedStyle(element) {
  return require('./layout.js').computedStyle(element);
}

function Image() {
  return document.createElement('img');
}

function Option(text = '', value = undefined) {
  return Object.assign(document.createElement('option'), { text }, value === undefined ? {} : { value });
}

const elementClasses = Object.fromEntries([...classes.values()].map((Class) => [Class.name, Class]));
for (const [name, Class] of Object.entries(elementClasses)) {
  if (name.startsWith('HTML') && !(name in globalThis)) hide(globalThis, name, Class);
}

module.exports = {
  CharacterData,
  Comment,
  DocumentFragment,
  Text,
  Document,
  Element,
  FormData,
  HTMLCollection,
  HTMLElement,
  Image,
  Node,
  NodeList,
  Option,
  SVGElement,
  document,
  getComputedStyle,
  noteListeners,
};
Object.assign(module.exports, elementClasses);
