'use strict';
// Checkboxes and radio buttons.

const isToggle = (input) => input.type === 'checkbox' || input.type === 'radio';

function radioGroup(input) {
  if (input.type !== 'radio' || !input.name) return [];
  const radios = [...input.getRootNode().querySelectorAll('input[type=radio]')];
  return radios.filter((radio) => radio.name === input.name && radio.form === input.form);
}

module.exports = { isToggle, radioGroup };
