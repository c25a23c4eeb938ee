'use strict';
// What a form's controls share, and the simple ones among them.

const { dispatch, fire } = require('../../web/events/index.js');
require('./index.js');
const { defineElement } = require('./reflection.js');
const { CONTROLS, HTMLElement, isDisabled, simulateClick } = require('./html-element.js');
const { liveSelection } = require('./family.js');
const { extrasOf } = require('./node.js');
const { changeState } = require('./tree.js');
const { mixInto, reactions } = require('./wrappers.js');

/** @type {any} Their members are added by name, which types cannot follow. */
const Base = HTMLElement;

class HTMLButtonElement extends Base {
  [reactions.blocks](event) {
    return event.isTrusted && /^(click|mousedown|mouseup)$/.test(event.type) && isDisabled(this);
  }

  [reactions.clicked](event) {
    return () => pressButton(this, event);
  }
}

class HTMLOutputElement extends Base {
  get type() {
    return 'output';
  }

  get value() {
    return this.textContent;
  }

  set value(value) {
    this.textContent = value;
  }
}

class HTMLProgressElement extends Base {
  get value() {
    return Math.max(0, Math.min(parseFloat(this.getAttribute('value')) || 0, this.max));
  }

  set value(value) {
    this.setAttribute('value', Number(value));
  }

  get position() {
    return this.hasAttribute('value') ? this.value / this.max : -1;
  }
}

class HTMLFieldSetElement extends Base {
  get type() {
    return 'fieldset';
  }

  get elements() {
    return liveSelection(this, `${CONTROLS}, fieldset, output`);
  }
}

class HTMLLabelElement extends Base {
  get form() {
    return this.control?.form ?? null;
  }

  get control() {
    return this.htmlFor ? this.ownerDocument.getElementById(this.htmlFor) : this.querySelector(CONTROLS);
  }

  [reactions.clicked](event) {
    return () => {
      const { control } = this;
      if (event.defaultPrevented || !control || control.contains(event.target)) return;
      control.focus();
      simulateClick(control, event.isTrusted ? fire : dispatch, event.detail);
    };
  }
}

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
    return !isDisabled(this) && !this.readOnly && !/^(hidden|reset|button|fieldset|output)$/.test(this.type);
  },

  get validity() {
    return require('./validity.js').validityOf(this);
  },

  get validationMessage() {
    return require('./validity.js').messageOf(this);
  },

  setCustomValidity(message) {
    extrasOf(this).customError = `${message}`;
    changeState();
  },

  checkValidity() {
    return require('./validity.js').check([this], false);
  },

  reportValidity() {
    return require('./validity.js').check([this], true);
  },
};

/** Gives a class what all controls have. */
function defineControl(Class) {
  mixInto([Class], controlMembers);
  defineElement(Class);
}

[HTMLButtonElement, HTMLFieldSetElement, HTMLOutputElement].forEach(defineControl);
[HTMLLabelElement, HTMLProgressElement].forEach(defineElement);

function pressButton(button, event) {
  if (event.defaultPrevented || isDisabled(button)) return;
  if (button.type === 'submit') button.form?.requestSubmit(button);
  if (button.type === 'reset') button.form?.reset();
  const popover = button.ownerDocument.getElementById(button.getAttribute('popovertarget'));
  if (popover?.hasAttribute('popover')) popover.togglePopover({ show: true, hide: false }[button.popoverTargetAction]);
  const commanded = button.ownerDocument.getElementById(button.getAttribute('commandfor'));
  commanded?.[require('./tokens.js').toCamel(button.command)]?.();
}

module.exports = {
  HTMLButtonElement,
  HTMLFieldSetElement,
  HTMLLabelElement,
  HTMLOutputElement,
  HTMLProgressElement,
  defineControl,
  pressButton,
};
