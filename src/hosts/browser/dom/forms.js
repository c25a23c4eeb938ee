'use strict';
// Forms, and the data that they would send.

const { Event, fire } = require('../../web/events/index.js');
const { hide } = require('../../web/globals/platform.js');
const { document } = require('./index.js');
const { defineElement } = require('./reflection.js');
const { liveSelection } = require('./family.js');
const { HTMLElement, CONTROLS, isDisabled } = require('./html-element.js');
const { HTMLCollection, staticList } = require('./lists.js');
const { extrasOf } = require('./node.js');
const { changeState } = require('./tree.js');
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
    return liveSelection(this, `${CONTROLS}, fieldset, output`, HTMLFormControlsCollection);
  }

  get length() {
    return this.elements.length;
  }

  checkValidity() {
    return require('./validity.js').check([...this.elements], false);
  }

  reportValidity() {
    return require('./validity.js').check([...this.elements], true);
  }

  /** @param {any} [submitter] */
  requestSubmit(submitter = null) {
    const extras = extrasOf(this);
    const isExempt = this.noValidate || submitter?.formNoValidate;
    if (extras.isSubmitting || !this.isConnected || !(isExempt || this.reportValidity())) return;
    const { SubmitEvent } = require('../events/kinds.js');
    extras.isSubmitting = true;
    const isAllowed = fire(this, new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter }));
    extras.isSubmitting = false;
    if (!isAllowed) return;
    if (this.method === 'dialog') this.closest('dialog')?.close(submitter?.value);
    else this.submit();
  }

  submit() {
    const { leave, resolve } = require('../location/index.js');
    const action = this.getAttribute('action') ?? '';
    if (!action.startsWith('javascript:')) leave(resolve(action));
  }

  reset() {
    if (!fire(this, new Event('reset', { bubbles: true, cancelable: true }))) return;
    for (const control of [...this.elements, ...this.querySelectorAll('option')]) {
      Object.assign(extrasOf(control), { value: undefined, checked: undefined, choice: undefined });
    }
    changeState();
  }

  /** The document has its forms as properties, by name. */
  [reactions.arrived]() {
    const name = this.getAttribute('name');
    if (name && !(name in document)) hide(document, name, this);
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

defineElement(HTMLFormElement);

// A control with a name such as `title` hides the form's own property.
for (const name of ['name', 'title']) {
  Object.defineProperty(HTMLFormElement.prototype, name, {
    get() {
      return this.elements.namedItem(name) ?? this.getAttribute(name) ?? '';
    },
    set(value) {
      this.setAttribute(name, value);
    },
    configurable: true,
  });
}

/** Adds what the form would send. A `formdata` listener may add more. */
function fillIn(formData, form, submitter = undefined) {
  for (const control of form.elements) {
    const isLeftOut = /^(checkbox|radio)$/.test(control.type)
      ? !control.checked
      : /^(submit|reset|button|fieldset|output)$/.test(control.type);
    if (!control.name || (isLeftOut && control !== submitter) || isDisabled(control)) continue;
    for (const { value } of control.selectedOptions ?? [control]) formData.append(control.name, value);
  }
  fire(form, new (require('../events/kinds.js').FormDataEvent)('formdata', { bubbles: true, formData }));
}

module.exports = { HTMLFormElement, fillIn };
