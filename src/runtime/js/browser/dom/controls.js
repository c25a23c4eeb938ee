'use strict';
// Forms and their controls, with what a click does to each.

const { Event, dispatch, fire } = require('../../web/events.js');
const { lacking } = require('../../web/platform.js');
const { reflect } = require('./element.js');
const { liveSelection } = require('./family.js');
const { HTMLElement, defineElement, simulateClick } = require('./html-element.js');
const { extrasOf } = require('./node.js');
const { mixInto, reactions } = require('./wrappers.js');

const CONTROLS = 'button, input, select, textarea';

const isDisabled = (node) => Boolean(node.matches?.(`:is(${CONTROLS}):disabled`));
const isToggle = (input) => input.type === 'checkbox' || input.type === 'radio';

/** @type {any} Their members are added by name, which types cannot follow. */
const Base = HTMLElement;

class HTMLButtonElement extends Base {
  [reactions.clicked](event) {
    return () => pressButton(this, event);
  }
}

class HTMLInputElement extends Base {
  get type() {
    return this.getAttribute('type')?.toLowerCase() ?? 'text';
  }

  set type(type) {
    this.setAttribute('type', type);
  }

  get value() {
    return extrasOf(this).value ?? this.getAttribute('value') ?? (isToggle(this) ? 'on' : '');
  }

  set value(value) {
    if (/^(checkbox|radio|button|submit|reset|hidden)$/.test(this.type)) this.setAttribute('value', value);
    else extrasOf(this).value = value === null ? '' : `${value}`;
  }

  get valueAsNumber() {
    return parseFloat(this.value);
  }

  get checked() {
    return extrasOf(this).checked ?? this.defaultChecked;
  }

  set checked(isChecked) {
    if (isChecked) for (const other of radioGroup(this)) extrasOf(other).checked = false;
    extrasOf(this).checked = Boolean(isChecked);
  }

  select() {
    this.focus();
  }

  /** A box is ticked before the listeners run, and put back if one of them objects. */
  [reactions.clicked](event) {
    if (!isToggle(this)) return () => pressButton(this, event);
    const [was, chosen] = [this.checked, radioGroup(this).find((radio) => radio.checked)];
    this.checked = this.type === 'radio' || !was;
    return () => {
      if (event.defaultPrevented) {
        if (chosen) chosen.checked = true;
        else this.checked = was;
      } else if (this.isConnected && this.checked !== was) {
        fire(this, new Event('input', { bubbles: true, composed: true }));
        fire(this, new Event('change', { bubbles: true }));
      }
    };
  }
}

class HTMLOutputElement extends Base {
  get value() {
    return this.textContent;
  }

  set value(value) {
    this.textContent = value;
  }
}

class HTMLProgressElement extends Base {}

class HTMLTextAreaElement extends Base {
  get type() {
    return 'textarea';
  }

  get value() {
    return extrasOf(this).value ?? this.textContent;
  }

  set value(value) {
    extrasOf(this).value = value === null ? '' : `${value}`;
  }
}

class HTMLSelectElement extends Base {
  get options() {
    return (extrasOf(this).options ??= liveSelection(this, 'option'));
  }

  get selectedOptions() {
    return [...this.options].filter((option) => option.selected);
  }

  get selectedIndex() {
    const [options, { chosen }] = [[...this.options], extrasOf(this)];
    if (chosen === null || options.includes(chosen)) return options.indexOf(chosen);
    const marked = options.findLastIndex((option) => option.hasAttribute('selected'));
    return Math.min(options.length - 1, Math.max(0, marked));
  }

  set selectedIndex(index) {
    extrasOf(this).chosen = this.options[index] ?? null;
  }

  get value() {
    return this.options[this.selectedIndex]?.value ?? '';
  }

  set value(value) {
    this.selectedIndex = [...this.options].findIndex((option) => option.value === `${value}`);
  }

  add(option) {
    this.append(option);
  }
}

class HTMLOptionElement extends Base {
  get text() {
    return this.textContent.trim();
  }

  set text(text) {
    this.textContent = text;
  }

  get value() {
    return this.getAttribute('value') ?? this.text;
  }

  set value(value) {
    this.setAttribute('value', value);
  }

  get selected() {
    const select = this.closest('select');
    return select ? select.options[select.selectedIndex] === this : this.hasAttribute('selected');
  }

  set selected(isSelected) {
    const select = this.closest('select');
    if (!select) this.toggleAttribute('selected', Boolean(isSelected));
    else if (isSelected || this.selected) extrasOf(select).chosen = isSelected ? this : undefined;
  }
}

class HTMLLabelElement extends Base {
  get control() {
    return this.htmlFor ? this.ownerDocument.getElementById(this.htmlFor) : this.querySelector(CONTROLS);
  }

  [reactions.clicked](event) {
    return () => {
      const { control } = this;
      if (event.defaultPrevented || !control || control.contains(event.target)) return;
      if (event.isTrusted) control.focus();
      simulateClick(control, event.isTrusted ? fire : dispatch);
    };
  }
}

class HTMLFormElement extends Base {
  get elements() {
    return (extrasOf(this).elements ??= liveSelection(this, CONTROLS));
  }

  checkValidity() {
    return [...this.elements].map((control) => control.checkValidity()).every(Boolean);
  }

  requestSubmit(submitter = null) {
    const extras = extrasOf(this);
    if (extras.isSubmitting || !this.isConnected || !(this.noValidate || this.checkValidity())) return;
    const { SubmitEvent } = require('../event-kinds.js');
    extras.isSubmitting = true;
    const isAllowed = fire(this, new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter }));
    extras.isSubmitting = false;
    if (isAllowed) this.submit();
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

const CONTROL_CLASSES = [HTMLButtonElement, HTMLInputElement, HTMLTextAreaElement, HTMLSelectElement];

mixInto(CONTROL_CLASSES, {
  get form() {
    return /** @type {any} */ (this).closest('form');
  },

  /** Only `required` is checked. */
  checkValidity() {
    const control = /** @type {any} */ (this);
    const isMissing =
      control.required && !isDisabled(control) && !(isToggle(control) ? control.checked : control.value);
    if (isMissing) fire(control, new Event('invalid', { cancelable: true }));
    return !isMissing;
  },
});

for (const { prototype, name } of [...CONTROL_CLASSES, HTMLFormElement]) {
  lacking(
    prototype,
    name,
    'reportValidity setCustomValidity setRangeText setSelectionRange showPicker stepDown stepUp',
  );
}
for (const Class of CONTROL_CLASSES)
  reflect(Class, { name: '', placeholder: '', disabled: false, required: false, readOnly: false });
reflect(HTMLButtonElement, { type: 'submit', value: '' });
reflect(HTMLInputElement, { defaultValue: '', min: '', max: '', step: '', maxLength: -1, defaultChecked: false });
reflect(HTMLOptionElement, { disabled: false });
reflect(HTMLProgressElement, { value: 0, max: 1 });
reflect(HTMLLabelElement, { htmlFor: '' });
reflect(HTMLFormElement, { action: '', method: 'get', noValidate: false });
defineElement(HTMLButtonElement, 'button');
defineElement(HTMLInputElement, 'input');
defineElement(HTMLTextAreaElement, 'textarea');
defineElement(HTMLSelectElement, 'select');
defineElement(HTMLOptionElement, 'option');
defineElement(HTMLLabelElement, 'label');
defineElement(HTMLFormElement, 'form');
defineElement(HTMLOutputElement, 'output');
defineElement(HTMLProgressElement, 'progress');

class FormData {
  /** @type {[string, unknown][]} */
  #entries = [];

  /** @param {any} [form] */
  constructor(form = undefined) {
    for (const control of form?.elements ?? []) {
      const isLeftOut = /^(submit|reset|button)$/.test(control.type) || (isToggle(control) && !control.checked);
      if (control.name && !isLeftOut && !isDisabled(control)) this.append(control.name, control.value);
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

function pressButton(button, event) {
  if (event.defaultPrevented || isDisabled(button)) return;
  if (button.type === 'submit') button.form?.requestSubmit(button);
  if (button.type === 'reset') button.form?.reset();
}

function radioGroup(input) {
  if (input.type !== 'radio' || !input.name) return [];
  const radios = [...input.getRootNode().querySelectorAll('input[type=radio]')];
  return radios.filter((radio) => radio.name === input.name && radio.form === input.form);
}

module.exports = { FormData, isDisabled };
