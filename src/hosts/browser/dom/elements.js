'use strict';
// Elements with a behaviour of their own that are neither controls, tables nor resources.

const { post } = require('host:browser');
const { runScript } = require('host:loading');
const dom = require('host:dom');
const { Event, fire } = require('../../web/events/index.js');
require('./index.js');
const { defineElement } = require('./reflection.js');
const { HTMLElement } = require('./html-element.js');
const { extrasOf } = require('./node.js');
const { mayToggle, queueToggle } = require('./popovers.js');
const { fireInFrame, queueForFrame } = require('./rendering.js');
const { classes, handleOf, reactions, wrap } = require('./wrappers.js');

/** @type {any} Their members are added by name, which types cannot follow. */
const Base = HTMLElement;

class HTMLAnchorElement extends Base {
  get text() {
    return this.textContent;
  }

  set text(text) {
    this.textContent = text;
  }

  toString() {
    return this.href;
  }

  [reactions.clicked](event) {
    return () => {
      const address = this.getAttribute('href');
      if (event.defaultPrevented || address === null) return;
      if (!/^\s*javascript:/i.test(address)) return require('../location/index.js').navigate(address);
      const text = address.slice(address.indexOf(':') + 1);
      post({}, () => runScript({ text }));
    };
  }
}

for (const part of ['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  Object.defineProperty(HTMLAnchorElement.prototype, part, {
    get() {
      return this.href && new (require('../../web/url/index.js').URL)(this.href)[part];
    },
    set(value) {
      this.href = Object.assign(new (require('../../web/url/index.js').URL)(this.href), { [part]: value });
    },
    configurable: true,
  });
}
defineElement(HTMLAnchorElement);

class HTMLTemplateElement extends HTMLElement {
  get content() {
    return wrap(dom.contents(handleOf(this)));
  }
}

defineElement(HTMLTemplateElement);

class HTMLDetailsElement extends HTMLElement {
  [reactions.attributeChanged](name, value, oldValue) {
    super[reactions.attributeChanged](name, value, oldValue);
    if (name === 'open' && (value === null) !== (oldValue === null)) queueToggle(this, value !== null);
    const group = name === 'open' && value !== null && this.getAttribute('name');
    if (!group) return;
    for (const other of this.getRootNode().querySelectorAll('details[open]')) {
      if (other !== this && other.getAttribute('name') === group) other.removeAttribute('open');
    }
  }
}

defineElement(HTMLDetailsElement);

class Summary extends HTMLElement {
  [reactions.clicked](event) {
    return () => event.defaultPrevented || this.closest('details')?.toggleAttribute('open');
  }
}

classes.set('summary', Summary);

class HTMLDialogElement extends HTMLElement {
  get returnValue() {
    return extrasOf(this).returnValue ?? '';
  }

  set returnValue(value) {
    extrasOf(this).returnValue = `${value}`;
  }

  show() {
    openDialog(this, false);
  }

  showModal() {
    openDialog(this, true);
  }

  requestClose(value = undefined) {
    if (this.hasAttribute('open') && fire(this, new Event('cancel', { cancelable: true }))) this.close(value);
  }

  close(value = undefined) {
    if (!this.hasAttribute('open')) return;
    mayToggle(this, false);
    queueToggle(this, false);
    this.removeAttribute('open');
    if (value !== undefined) this.returnValue = value;
    extrasOf(this).opener?.focus();
    queueForFrame(() => fireInFrame(this, new Event('close')));
  }
}

function openDialog(dialog, isModal) {
  if (dialog.open || !mayToggle(dialog, true)) return;
  const { focusFirstIn, focused } = require('./focus.js');
  queueToggle(dialog, true);
  dialog.open = true;
  Object.assign(extrasOf(dialog), { isModal, opener: focused() });
  focusFirstIn(dialog);
}

defineElement(HTMLDialogElement);

module.exports = { HTMLAnchorElement, HTMLDetailsElement, HTMLDialogElement, HTMLTemplateElement };
