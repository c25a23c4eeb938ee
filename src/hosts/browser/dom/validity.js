'use strict';
// Whether a control's value meets its constraints. Lengths are never at fault: only typing breaks those.

const { Event, fire } = require('../../web/events/index.js');
const { isToggle, radioGroup } = require('./toggles.js');
const { extrasOf } = require('./node.js');

const FORMATS = {
  email: (value) => /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d-]+(\.[a-z\d-]+)*$/i.test(value),
  url: (value) => require('../../web/url/index.js').URL.canParse(value),
};

const WHEN_MISSING = {
  checkbox: 'Please check this box if you want to proceed.',
  radio: 'Please select one of these options.',
  'select-one': 'Please select an item in the list.',
  'select-multiple': 'Please select an item in the list.',
};

function validityOf(control) {
  const { value, type, pattern } = control;
  const number = type === 'number' ? parseFloat(value) : NaN;
  const steps = (number - Number(control.min)) / Number(control.step || 1);
  const faults = {
    valueMissing: control.required && isEmpty(control),
    typeMismatch: value !== '' && FORMATS[type]?.(value) === false,
    patternMismatch: value !== '' && Boolean(pattern) && !fits(value, pattern),
    tooLong: false,
    tooShort: false,
    rangeUnderflow: number < parseFloat(control.min),
    rangeOverflow: number > parseFloat(control.max),
    stepMismatch: Math.abs(steps - Math.round(steps)) > 1e-7,
    badInput: false,
    customError: Boolean(extrasOf(control).customError),
  };
  return { ...faults, valid: !Object.values(faults).includes(true) };
}

/** A pattern that does not compile asks for nothing. */
function fits(value, pattern) {
  try {
    return new RegExp(`^(?:${pattern})$`, 'v').test(value);
  } catch {
    return true;
  }
}

function messageOf(control) {
  const { validity, value, type, min, max } = control;
  if (!control.willValidate || validity.valid) return '';
  if (validity.customError) return extrasOf(control).customError;
  if (validity.valueMissing) return WHEN_MISSING[type] ?? 'Please fill out this field.';
  if (validity.typeMismatch) return type === 'url' ? 'Please enter a URL.' : emailMessage(value);
  if (validity.patternMismatch) return 'Please match the requested format.';
  if (validity.rangeUnderflow) return `Value must be greater than or equal to ${min}.`;
  if (validity.rangeOverflow) return `Value must be less than or equal to ${max}.`;
  const step = Number(control.step || 1);
  const below = Number(min) + Math.floor((value - min) / step) * step;
  return `Please enter a valid value. The two nearest valid values are ${below} and ${below + step}.`;
}

function emailMessage(value) {
  if (!value.includes('@')) return `Please include an '@' in the email address. '${value}' is missing an '@'.`;
  if (value.endsWith('@')) return `Please enter a part following '@'. '${value}' is incomplete.`;
  return 'Please enter an email address.';
}

function isEmpty(control) {
  if (control.type === 'radio') return ![control, ...radioGroup(control)].some((radio) => radio.checked);
  return isToggle(control) ? !control.checked : control.value === '';
}

/** Fires `invalid` at each control that is. A report also gives the first of them the focus. */
function check(controls, reports) {
  const invalid = controls.filter((control) => control.willValidate && !control.validity.valid);
  const unhandled = invalid.filter((control) => fire(control, new Event('invalid', { cancelable: true })));
  if (reports) unhandled[0]?.focus();
  return invalid.length === 0;
}

module.exports = { check, messageOf, validityOf };
