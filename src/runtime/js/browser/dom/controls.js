'use strict';
// A form's controls, with what a click does to each.

const { Event, dispatch, fire } = require('../../web/events.js');
const { lacking } = require('../../web/platform.js');
require('./index.js');
const { reflect } = require('./element.js');
const { CONTROLS, HTMLElement, defineElement, isDisabled, simulateClick } = require('./html-element.js');
const { HTMLCollection, liveList } = require('./lists.js');
const { extrasOf } = require('./node.js');
const queries = require('./queries.js');
const { mixInto, reactions } = require('./wrappers.js');

const isMarked = (option) => extrasOf(option).checked ?? option.defaultSelected;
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
    return sanitized(this, extrasOf(this).value ?? this.getAttribute('value') ?? (isToggle(this) ? 'on' : ''));
  }

  set value(value) {
    if (/^(checkbox|radio|button|submit|reset|hidden)$/.test(this.type)) this.setAttribute('value', value);
    else extrasOf(this).value = value === null ? '' : `${value}`;
  }

  get valueAsNumber() {
    return parseFloat(this.value);
  }

  set valueAsNumber(number) {
    this.value = number;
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

class HTMLFieldSetElement extends Base {}

class HTMLTextAreaElement extends Base {
  get type() {
    return 'textarea';
  }

  get defaultValue() {
    return this.textContent;
  }

  get value() {
    return extrasOf(this).value ?? this.textContent;
  }

  set value(value) {
    extrasOf(this).value = value === null ? '' : `${value}`;
  }
}

class HTMLOptionsCollection extends HTMLCollection {
  /** The list itself answers for reading it. */
  set length(length) {
    for (const option of Array.prototype.slice.call(this, length)) option.remove();
  }
}

class HTMLSelectElement extends Base {
  get type() {
    return this.multiple ? 'select-multiple' : 'select-one';
  }

  get length() {
    return this.options.length;
  }

  set length(length) {
    this.options.length = length;
  }

  get options() {
    return (extrasOf(this).options ??= liveList(HTMLOptionsCollection, () =>
      queries.select(this, 'option', 'querySelectorAll'),
    ));
  }

  get selectedOptions() {
    return [...this.options].filter((option) => option.selected);
  }

  get selectedIndex() {
    const [options, { chosen }] = [[...this.options], extrasOf(this)];
    if (this.multiple) return options.findIndex((option) => option.selected);
    const markedOutside = options.findLastIndex((option) => extrasOf(option).checked);
    if (markedOutside >= 0) return markedOutside;
    if (chosen === null || options.includes(chosen)) return options.indexOf(chosen);
    const marked = options.findLastIndex(isMarked);
    return Math.min(options.length - 1, Math.max(0, marked));
  }

  set selectedIndex(index) {
    const chosen = (extrasOf(this).chosen = this.options[index] ?? null);
    for (const option of this.options) extrasOf(option).checked = this.multiple ? option === chosen : undefined;
  }

  get value() {
    return this.options[this.selectedIndex]?.value ?? '';
  }

  set value(value) {
    this.selectedIndex = [...this.options].findIndex((option) => option.value === `${value}`);
  }

  add(option, before = null) {
    this.insertBefore(option, typeof before === 'number' ? this.options[before] : before);
  }

  remove(index = undefined) {
    if (index === undefined) super.remove();
    else this.options[index]?.remove();
  }
}

class HTMLOptionElement extends Base {
  get index() {
    return [...(this.closest('select')?.options ?? [this])].indexOf(this);
  }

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
    if (select && !select.multiple) return select.options[select.selectedIndex] === this;
    return isMarked(this);
  }

  set selected(isSelected) {
    const select = this.closest('select');
    if (!select || select.multiple) extrasOf(this).checked = Boolean(isSelected);
    else if (isSelected || this.selected) select.selectedIndex = isSelected ? this.index : 0;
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

const CONTROL_CLASSES = [HTMLButtonElement, HTMLInputElement, HTMLTextAreaElement, HTMLSelectElement];

/** @type {ThisType<any> & object} */
const controlMembers = {
  get form() {
    return this.hasAttribute('form')
      ? this.ownerDocument.getElementById(this.getAttribute('form'))
      : this.closest('form');
  },

  get labels() {
    return [...this.getRootNode().querySelectorAll('label')].filter((label) => label.control === this);
  },

  get willValidate() {
    return !isDisabled(this) && !this.readOnly && !/^(hidden|reset|button)$/.test(this.type);
  },

  get validity() {
    return require('./validity.js').validityOf(this);
  },

  get validationMessage() {
    return require('./validity.js').messageOf(this);
  },

  setCustomValidity(message) {
    extrasOf(this).customError = `${message}`;
  },

  checkValidity() {
    if (!this.willValidate || this.validity.valid) return true;
    fire(this, new Event('invalid', { cancelable: true }));
    return false;
  },

  reportValidity() {
    return this.checkValidity();
  },
};

mixInto(CONTROL_CLASSES, controlMembers);
for (const Class of CONTROL_CLASSES) {
  lacking(Class.prototype, Class.name, 'setRangeText setSelectionRange showPicker stepDown stepUp');
  reflect(Class, { name: '', placeholder: '', autocomplete: '', minLength: -1, maxLength: -1 });
  reflect(Class, { disabled: false, multiple: false, readOnly: false, required: false });
}
reflect(HTMLButtonElement, { type: 'submit', value: '' });
reflect(HTMLInputElement, {
  accept: '',
  defaultChecked: false,
  defaultValue: '',
  max: '',
  min: '',
  pattern: '',
  size: 20,
  step: '',
});
reflect(HTMLTextAreaElement, { cols: 20, rows: 2 });
reflect(HTMLOptionElement, { defaultSelected: false, disabled: false });
reflect(HTMLProgressElement, { value: 0, max: 1 });
reflect(HTMLFieldSetElement, { disabled: false, name: '' });
reflect(HTMLLabelElement, { htmlFor: '' });
defineElement(HTMLButtonElement, 'button');
defineElement(HTMLInputElement, 'input');
defineElement(HTMLTextAreaElement, 'textarea');
defineElement(HTMLSelectElement, 'select');
defineElement(HTMLOptionElement, 'option');
defineElement(HTMLLabelElement, 'label');
defineElement(HTMLFieldSetElement, 'fieldset');
defineElement(HTMLOutputElement, 'output');
defineElement(HTMLProgressElement, 'progress');

/** What is typed into some kinds of input is corrected. */
function sanitized(input, value) {
  const isNumber = /^-?(\d+|\d*\.\d+)(e[+-]?\d+)?$/i.test(value);
  if (input.type === 'number') return isNumber ? value : '';
  if (input.type !== 'range') return /^(email|url)$/.test(input.type) ? value.trim() : value;
  const [min, max, step] = [Number(input.min), Number(input.max || 100), Number(input.step) || 1];
  const steps = Math.round(((isNumber ? Number(value) : (min + max) / 2) - min) / step);
  return `${Number(Math.max(min, Math.min(max, min + steps * step)).toPrecision(12))}`;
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

module.exports = {
  HTMLButtonElement,
  HTMLFieldSetElement,
  HTMLInputElement,
  HTMLLabelElement,
  HTMLOptionElement,
  HTMLOutputElement,
  HTMLProgressElement,
  HTMLSelectElement,
  HTMLTextAreaElement,
  isToggle,
  radioGroup,
};
