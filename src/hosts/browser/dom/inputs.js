'use strict';
// `<input>` and `<textarea>`.

const { post } = require('host:browser');
const { Event, fire } = require('../../web/events/index.js');
const { defineControl, pressButton } = require('./controls.js');
const { HTMLElement } = require('./html-element.js');
const { extrasOf } = require('./node.js');
const { changeState } = require('./tree.js');
const { isToggle, radioGroup } = require('./toggles.js');
const { mixInto, reactions } = require('./wrappers.js');

const TYPES =
  /^(button|checkbox|color|date|datetime-local|email|file|hidden|image|month|number|password|radio|range|reset|search|submit|tel|time|url|week)$/;

const hasCaret = (field) => /^(password|search|tel|text|textarea|url)$/.test(field.type);

/** @type {any} */
const Base = HTMLElement;

class HTMLInputElement extends Base {
  get type() {
    return TYPES.exec(this.getAttribute('type')?.toLowerCase())?.[0] ?? 'text';
  }

  set type(type) {
    this.setAttribute('type', type);
  }

  get value() {
    return sanitized(this, extrasOf(this).value ?? this.getAttribute('value') ?? (isToggle(this) ? 'on' : ''));
  }

  set value(value) {
    if (/^(checkbox|radio|button|submit|reset|hidden)$/.test(this.type)) this.setAttribute('value', value);
    else setValue(this, value);
  }

  get valueAsNumber() {
    return this.type === 'date'
      ? Date.parse(this.value)
      : /^(number|range)$/.test(this.type)
        ? parseFloat(this.value)
        : NaN;
  }

  set valueAsNumber(number) {
    this.value = number;
  }

  get checked() {
    return extrasOf(this).checked ?? this.defaultChecked;
  }

  set checked(isChecked) {
    setChecked(this, Boolean(isChecked));
  }

  get indeterminate() {
    return extrasOf(this).indeterminate ?? false;
  }

  set indeterminate(isIndeterminate) {
    extrasOf(this).indeterminate = Boolean(isIndeterminate);
    changeState();
  }

  get files() {
    return this.type === 'file' ? [] : null;
  }

  stepUp(steps = 1) {
    const number = (this.valueAsNumber || 0) + steps * (Number(this.step) || 1);
    const [min, max] = [Number(this.min || -Infinity), Number(this.max || Infinity)];
    this.value = Number(Math.max(min, Math.min(max, number)).toPrecision(12));
  }

  stepDown(steps = 1) {
    this.stepUp(-steps);
  }

  /** A box is ticked before the listeners run, and put back if one of them objects. */
  [reactions.clicked](event) {
    if (!isToggle(this)) return () => pressButton(this, event);
    const [was, chosen] = [this.checked, radioGroup(this).find((radio) => radio.checked)];
    setChecked(this, this.type === 'radio' || !was);
    extrasOf(this).indeterminate = false;
    return () => {
      if (event.defaultPrevented) {
        setChecked(chosen ?? this, Boolean(chosen) || was);
      } else if (this.isConnected && (this.type === 'checkbox' || !was)) {
        fire(this, new Event('input', { bubbles: true, composed: true }));
        fire(this, new Event('change', { bubbles: true }));
      }
    };
  }
}

class HTMLTextAreaElement extends Base {
  get type() {
    return 'textarea';
  }

  get defaultValue() {
    return this.textContent;
  }

  set defaultValue(text) {
    this.textContent = text;
  }

  get value() {
    return extrasOf(this).value ?? this.textContent;
  }

  set value(value) {
    setValue(this, value);
  }

  get textLength() {
    return this.value.length;
  }
}

/** @type {ThisType<any> & object} */
const selectionMembers = {
  select() {
    this.setSelectionRange(0, this.value.length);
  },

  setSelectionRange(start, end, direction = 'forward') {
    const before = JSON.stringify(selectionOf(this));
    const last = Math.min(end >>> 0, this.value.length);
    extrasOf(this).selection = { start: Math.min(start >>> 0, last), end: last, direction };
    if (JSON.stringify(selectionOf(this)) === before) return;
    post({ kind: 'Event', api: 'select' }, () => void fire(this, new Event('select', { bubbles: true })));
  },

  setRangeText(text, start = this.selectionStart, end = this.selectionEnd, mode = 'select') {
    this.value = this.value.slice(0, start) + text + this.value.slice(end);
    const after = start + `${text}`.length;
    this.setSelectionRange(mode === 'end' ? after : start, mode === 'start' ? start : after);
  },
};

for (const part of ['start', 'end', 'direction']) {
  Object.defineProperty(selectionMembers, `selection${part[0].toUpperCase()}${part.slice(1)}`, {
    get() {
      return hasCaret(this) ? selectionOf(this)[part] : null;
    },
    set(value) {
      const { start, end, direction } = Object.assign({}, selectionOf(this), { [part]: value });
      this.setSelectionRange(start, part === 'start' ? Math.max(start, end) : end, direction);
    },
    configurable: true,
  });
}

mixInto([HTMLInputElement, HTMLTextAreaElement], selectionMembers);
[HTMLInputElement, HTMLTextAreaElement].forEach(defineControl);

const selectionOf = (field) => extrasOf(field).selection ?? { start: 0, end: 0, direction: 'forward' };

/** A click does not go by way of `checked`, which React replaces in order to tell it from code. */
function setChecked(input, isChecked) {
  if (isChecked) for (const other of radioGroup(input)) extrasOf(other).checked = false;
  extrasOf(input).checked = isChecked;
  changeState();
}

/** A new value puts the caret at its end. */
function setValue(field, value) {
  const [before, extras] = [field.value, extrasOf(field)];
  extras.value = value === null ? '' : `${value}`;
  // Emptying a field also forgets that the user has typed in it.
  if (extras.value === '') extras.committed = undefined;
  if (field.value === before) return;
  const { length } = field.value;
  extras.selection = { start: length, end: length, direction: 'forward' };
  changeState();
}

/** What is typed into some kinds of input is corrected. */
function sanitized(input, value) {
  const isNumber = /^-?(\d+|\d*\.\d+)(e[+-]?\d+)?$/i.test(value);
  if (input.type === 'number') return isNumber ? value : '';
  if (input.type === 'color') return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : '#000000';
  if (input.type === 'date') return /^\d{4}-\d\d-\d\d$/.test(value) ? value : '';
  if (/^(email|url)$/.test(input.type)) return value.trim();
  if (input.type !== 'range') return hasCaret(input) ? value.replace(/[\r\n]/g, '') : value;
  const [min, max, step] = [Number(input.min), Number(input.max || 100), Number(input.step) || 1];
  const steps = Math.round(((isNumber ? Number(value) : (min + max) / 2) - min) / step);
  return `${Number(Math.max(min, Math.min(max, min + steps * step)).toPrecision(12))}`;
}

module.exports = { HTMLInputElement, HTMLTextAreaElement };
