'use strict';
// Elements with a behaviour of their own that are neither controls, tables nor resources.

const { cancel, post, runScript } = require('host:browser');
const dom = require('host:dom');
const { fire } = require('../../web/events.js');
const { lacking } = require('../../web/platform.js');
require('./index.js');
const { reflect } = require('./element.js');
const { HTMLElement, defineElement, reflectAddress } = require('./html-element.js');
const { extrasOf } = require('./node.js');
const { classes, handleOf, reactions, wrap } = require('./wrappers.js');

class HTMLAnchorElement extends HTMLElement {
  get text() {
    return this.textContent;
  }

  [reactions.clicked](event) {
    return () => {
      const address = this.getAttribute('href');
      if (event.defaultPrevented || address === null) return;
      if (!/^\s*javascript:/i.test(address)) return require('../location.js').navigate(address);
      const text = address.slice(address.indexOf(':') + 1);
      post({}, () => runScript({ text }));
    };
  }
}

reflect(HTMLAnchorElement, { target: '', rel: '', download: '' });
reflectAddress(HTMLAnchorElement, 'href');
for (const part of ['origin', 'protocol', 'host', 'hostname', 'pathname', 'search', 'hash']) {
  Object.defineProperty(HTMLAnchorElement.prototype, part, {
    get() {
      return this.href && new (require('../../web/url.js').URL)(this.href)[part];
    },
    configurable: true,
  });
}
defineElement(HTMLAnchorElement, 'a');

class HTMLTemplateElement extends HTMLElement {
  get content() {
    return wrap(dom.contents(handleOf(this)));
  }
}

defineElement(HTMLTemplateElement, 'template');

class HTMLDetailsElement extends HTMLElement {
  /** Changes within one task give one `toggle`. */
  [reactions.attributeChanged](name, value, oldValue) {
    super[reactions.attributeChanged](name, value, oldValue);
    if (name !== 'open' || (value === null) === (oldValue === null)) return;
    const extras = extrasOf(this);
    const stateOf = (attribute) => (attribute === null ? 'closed' : 'open');
    cancel(extras.toggle?.task ?? 0);
    const init = { oldState: extras.toggle?.oldState ?? stateOf(oldValue), newState: stateOf(value) };
    const task = post({ kind: 'Event', api: 'toggle' }, () => {
      extras.toggle = undefined;
      fire(this, new (require('../event-kinds.js').ToggleEvent)('toggle', init));
    });
    extras.toggle = { ...init, task };
  }
}

reflect(HTMLDetailsElement, { open: false });
defineElement(HTMLDetailsElement, 'details');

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
    if (!this.hasAttribute('open')) this.setAttribute('open', '');
    require('./focus.js').focusFirstIn(this);
  }

  showModal() {
    this.show();
  }

  close(value = undefined) {
    if (!this.hasAttribute('open')) return;
    this.removeAttribute('open');
    if (value !== undefined) this.returnValue = value;
    post({ kind: 'Event', api: 'close' }, () => void fire(this, 'close'));
  }
}

reflect(HTMLDialogElement, { open: false });
defineElement(HTMLDialogElement, 'dialog');

class HTMLCanvasElement extends HTMLElement {}
class HTMLMediaElement extends HTMLElement {}

lacking(HTMLCanvasElement.prototype, 'HTMLCanvasElement', 'getContext toBlob toDataURL');
lacking(HTMLMediaElement.prototype, 'HTMLMediaElement', 'play pause load');
defineElement(HTMLCanvasElement, 'canvas');
defineElement(HTMLMediaElement, 'audio video');

module.exports = {
  HTMLAnchorElement,
  HTMLCanvasElement,
  HTMLDetailsElement,
  HTMLDialogElement,
  HTMLMediaElement,
  HTMLTemplateElement,
};
