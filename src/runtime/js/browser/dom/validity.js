'use strict';
// Whether a control's value meets its constraints. Lengths are never at fault: only typing breaks those.

const { unsupported } = require('host:core');
const { isToggle, radioGroup } = require('./controls.js');
const { extrasOf } = require('./node.js');

const FORMATS = {
  email: (value) => /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d-]+(\.[a-z\d-]+)*$/i.test(value),
  url: (value) => require('../../web/url.js').URL.canParse(value),
};

function validityOf(control) {
  const { value, type, pattern } = control;
  const number = type === 'number' ? parseFloat(value) : NaN;
  const steps = (number - Number(control.min)) / Number(control.step || 1);
  const faults = {
    valueMissing: control.required && isEmpty(control),
    typeMismatch: value !== '' && FORMATS[type]?.(value) === false,
    patternMismatch: value !== '' && Boolean(pattern) && !new RegExp(`^(?:${pattern})$`, 'u').test(value),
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

function messageOf(control) {
  if (!control.willValidate || control.validity.valid) return '';
  return extrasOf(control).customError || unsupported("the browser's own validationMessage");
}

function isEmpty(control) {
  if (control.type === 'radio') return ![control, ...radioGroup(control)].some((radio) => radio.checked);
  return isToggle(control) ? !control.checked : control.value === '';
}

module.exports = { messageOf, validityOf };
