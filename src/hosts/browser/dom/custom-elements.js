'use strict';
// Custom elements. Their callbacks run at once, as the change that caused them returns.

const { callListener } = require('host:core');
const dom = require('host:dom');
const { defineInterface, failedTo, refuseConstruction } = require('../../web/globals/platform.js');
require('./index.js');
const { Element } = require('./element.js');
const { HTMLElement, custom } = require('./html-element.js');
const { watchers } = require('./tree.js');
const { HTML, classes, domError, reactions, wrap } = require('./wrappers.js');

/** @type {Map<Function, string>} */
const tags = new Map();
/** @type {Map<string, PromiseWithResolvers<Function>>} */
const awaited = new Map();
/** The elements whose constructor has run. */
const upgraded = new WeakSet();
/** @type {(() => void)[]} */
let queue = [];
/** The element that a constructor is being run for, if it exists already. @type {any} */
let upgrading;

const classOf = (tag) => classes.get(`custom:${tag}`);

class CustomElementRegistry {
  define(tag, Class) {
    const opening = failedTo('CustomElementRegistry', 'define');
    if (!/^[a-z][^\sA-Z]*-[^\sA-Z]*$/.test(tag))
      throw domError('SyntaxError', opening, `"${tag}" is not a valid custom element name`);
    if (classOf(tag))
      throw domError('NotSupportedError', opening, `the name "${tag}" has already been used with this registry`);
    tags.set(Class, tag);
    classes.set(`custom:${tag}`, Class);
    Object.assign(watchers, { copied, moved, settled });
    moved(0, true, tag);
    awaited.get(tag)?.resolve(Class);
    settled();
  }

  get(tag) {
    return classOf(tag);
  }

  whenDefined(tag) {
    if (classOf(tag)) return Promise.resolve(classOf(tag));
    if (!awaited.has(tag)) awaited.set(tag, Promise.withResolvers());
    return awaited.get(tag)?.promise;
  }
}

defineInterface(CustomElementRegistry);

custom.construct = (Class) => {
  const tag = tags.get(Class);
  if (!tag) return refuseConstruction(undefined, 'HTMLElement');
  const element = upgrading ?? wrap(dom.createElement(HTML, tag));
  upgrading = undefined;
  upgraded.add(element);
  return Object.setPrototypeOf(element, Class.prototype);
};

HTMLElement.prototype[reactions.attributeChanged] = function (name, value, oldValue) {
  Element.prototype[reactions.attributeChanged].call(this, name, value, oldValue);
  if (upgraded.has(this)) tellAttribute(this, name, oldValue, value);
};

function moved(root, isConnected, onlyTag = undefined) {
  for (const handle of [root, ...(dom.query(root, '*', true) ?? [])]) {
    const tag = dom.name(handle);
    if (!classOf(tag) || tag !== (onlyTag ?? tag)) continue;
    const element = wrap(handle);
    queue.push(() => {
      if (isConnected && !upgraded.has(element)) upgrade(element, classOf(tag));
      tell(element, isConnected ? 'connectedCallback' : 'disconnectedCallback');
    });
  }
}

/** What is copied from a template stays plain until it is inserted. */
function copied(original, root) {
  if (!original.isConnected && !upgraded.has(original)) return;
  for (const handle of [root, ...(dom.query(root, '*', true) ?? [])]) {
    const Class = classOf(dom.name(handle));
    if (Class) upgrade(wrap(handle), Class);
  }
}

function settled() {
  const due = queue;
  queue = [];
  for (const reaction of due) reaction();
}

function upgrade(element, Class) {
  const attributes = [...element.attributes];
  upgrading = element;
  callListener(() => new Class(), undefined);
  upgrading = undefined;
  for (const { name, value } of attributes) tellAttribute(element, name, null, value);
}

function tellAttribute(element, name, oldValue, value) {
  if (element.constructor.observedAttributes?.includes(name))
    tell(element, 'attributeChangedCallback', name, oldValue, value, null);
}

function tell(element, callback, ...values) {
  if (typeof element[callback] === 'function') callListener(element[callback], element, ...values);
}

module.exports = { customElements: new CustomElementRegistry() };
