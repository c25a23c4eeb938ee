'use strict';
// Forms, and the data that they would send.

const { Event, fire } = require('../../web/events.js');
const { defineInterface, hide } = require('../../web/platform.js');
const { document } = require('./index.js');
const { isToggle } = require('./controls.js');
const { reflect } = require('./element.js');
const { HTMLElement, CONTROLS, defineElement, isDisabled } = require('./html-element.js');
const { HTMLCollection, liveList, staticList } = require('./lists.js');
const { extrasOf } = require('./node.js');
const { select } = require('./queries.js');
const { reactions } = require('./wrappers.js');

/** @type {any} */
const Base = HTMLElement;

class HTMLFormControlsCollection extends HTMLCollection {
  /** Controls that share a name come as a list, whose value is that of the checked one. */
  namedItem(name) {
    const named = Array.prototype.filter.call(this, (control) => control.id === name || control.name === name);
    if (named.length < 2) return named[0] ?? null;
    const radios = named.filter((control) => control.type === 'radio');
    return Object.defineProperty(staticList(named), 'value', {
      get: () => radios.find((radio) => radio.checked)?.value ?? '',
      set(value) {
        for (const radio of radios) if (radio.value === `${value}`) radio.checked = true;
      },
    });
  }
}

class HTMLFormElement extends Base {
  get elements() {
    return (extrasOf(this).elements ??= liveList(HTMLFormControlsCollection, () =>
      select(this, CONTROLS, 'querySelectorAll'),
    ));
  }

  get length() {
    return this.elements.length;
  }

  checkValidity() {
    return [...this.elements].map((control) => control.checkValidity()).every(Boolean);
  }

  reportValidity() {
    return this.checkValidity();
  }

  /** @param {any} [submitter] */
  requestSubmit(submitter = null) {
    const extras = extrasOf(this);
    if (extras.isSubmitting || !this.isConnected || !(this.noValidate || this.checkValidity())) return;
    const { SubmitEvent } = require('../event-kinds.js');
    extras.isSubmitting = true;
    const isAllowed = fire(this, new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter }));
    extras.isSubmitting = false;
    if (!isAllowed) return;
    if (this.method === 'dialog') this.closest('dialog')?.close(submitter?.value);
    else this.submit();
  }

  submit() {
    const { leave, resolve } = require('../location.js');
    if (!this.action.startsWith('javascript:')) leave(resolve(this.action));
  }

  reset() {
    if (!fire(this, new Event('reset', { bubbles: true, cancelable: true }))) return;
    for (const control of this.elements) {
      Object.assign(extrasOf(control), { value: undefined, checked: undefined, chosen: undefined });
    }
  }

  /** The document has its forms as properties, by name. */
  [reactions.arrived]() {
    if (this.name && !(this.name in document)) hide(document, this.name, this);
  }
}

// A form has its controls as properties, by name.
const withControls = new Proxy(Object.create(HTMLElement.prototype), {
  get(base, key, form) {
    if (typeof key !== 'string' || key in base || form === HTMLFormElement.prototype)
      return Reflect.get(base, key, form);
    return form.elements[key];
  },
});
Object.setPrototypeOf(HTMLFormElement.prototype, withControls);

reflect(HTMLFormElement, { action: '', method: 'get', name: '', noValidate: false, target: '' });
defineElement(HTMLFormElement, 'form');

class FormData {
  /** @type {[string, unknown][]} */
  #entries = [];

  /** @param {any} [form] */
  constructor(form = undefined) {
    for (const control of form?.elements ?? []) {
      const isLeftOut = /^(submit|reset|button)$/.test(control.type) || (isToggle(control) && !control.checked);
      if (!control.name || isLeftOut || isDisabled(control)) continue;
      for (const { value } of control.selectedOptions ?? [control]) this.append(control.name, value);
    }
  }

  append(name, value) {
    this.#entries.push([`${name}`, Object(value) === value && 'size' in value ? value : `${value}`]);
  }

  delete(name) {
    this.#entries = this.#entries.filter(([key]) => key !== name);
  }

  set(name, value) {
    this.delete(name);
    this.append(name, value);
  }

  getAll(name) {
    return this.#entries.filter(([key]) => key === name).map(([, value]) => value);
  }

  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  has(name) {
    return this.getAll(name).length > 0;
  }

  entries() {
    return this.#entries.values();
  }

  keys() {
    return this.entries().map(([name]) => name);
  }

  values() {
    return this.entries().map(([, value]) => value);
  }

  forEach(callback) {
    for (const [name, value] of this) callback(value, name, this);
  }

  [Symbol.iterator]() {
    return this.entries();
  }
}

defineInterface(FormData);

module.exports = { FormData, HTMLFormElement };
