'use strict';
// HTMLElement, SVGElement and the body, and the classes that add only attributes to them.

const { windowHandlers } = require('host:browser');
const dom = require('host:dom');
const { defineHandlers, dispatch } = require('../../web/events/index.js');
const INTERFACES = require('../survey/interfaces.js');
const { Element, WINDOW_EVENTS } = require('./element.js');
const { defineElement } = require('./reflection.js');
const { extrasOf } = require('./node.js');
const { measure } = require('./rendering.js');
const tree = require('./tree.js');
const { classes, handleOf, mixInto, wrap } = require('./wrappers.js');

/** Elements and the document have the window's `on...` properties, but for these. */
const ONLY_ON_WINDOW =
  /^on(app|before(inst|pr|un)|after|device|gamepad|hash|lang|message|o(ff|n)line|page|pop|rej|storage|un)/;
const HANDLED_EVENTS = windowHandlers.filter((name) => !ONLY_ON_WINDOW.test(name)).map((name) => name.slice(2));

const CONTROLS = 'button, input, select, textarea';

const isDisabled = (node) => Boolean(node.matches?.(`:is(${CONTROLS}):is([disabled], fieldset[disabled] *)`));

/** Set once the page defines elements of its own. @type {{ construct?: (Class: Function) => any }} */
const custom = {};

class HTMLElement extends Element {
  constructor() {
    if (custom.construct) return custom.construct(new.target);
    super();
  }

  get innerText() {
    return measure().isRendered(this) ? require('../css/inner-text.js').innerTextOf(this) : dom.text(handleOf(this));
  }

  set innerText(text) {
    const lines = (text === null ? '' : `${text}`).split(/\r?\n/);
    const items = lines.flatMap((line, index) => (index === 0 ? [line] : [wrap(0).createElement('br'), line]));
    tree.replaceAll(handleOf(this), handleOf(tree.gather(items.filter(Boolean), '')));
  }

  get contentEditable() {
    const state = this.getAttribute('contenteditable');
    return state === '' ? 'true' : (state ?? 'inherit');
  }

  set contentEditable(state) {
    this.setAttribute('contenteditable', state);
  }

  get isContentEditable() {
    return (this.closest('[contenteditable]')?.contentEditable ?? 'false') !== 'false';
  }

  get spellcheck() {
    return this.getAttribute('spellcheck') !== 'false';
  }

  set spellcheck(isChecked) {
    this.setAttribute('spellcheck', Boolean(isChecked));
  }

  get tabIndex() {
    return parseInt(this.getAttribute('tabindex') ?? (this.matches(`${CONTROLS}, a, summary`) ? '0' : '-1'), 10);
  }

  set tabIndex(index) {
    this.setAttribute('tabindex', index);
  }

  get draggable() {
    return this.getAttribute('draggable') === 'true';
  }

  set draggable(isDraggable) {
    this.setAttribute('draggable', Boolean(isDraggable));
  }

  showPopover() {
    require('./popovers.js').togglePopover(this, true, 'showPopover');
  }

  hidePopover() {
    require('./popovers.js').togglePopover(this, false, 'hidePopover');
  }

  togglePopover(force = undefined) {
    return require('./popovers.js').togglePopover(this, force);
  }

  /** The listeners run on top of the caller, so no microtask gets in between them. */
  click() {
    simulateClick(this, dispatch);
  }
}

class SVGElement extends Element {}

mixInto([HTMLElement, SVGElement], {
  get style() {
    return (extrasOf(this).style ??= require('../css/style.js').styleFor(this));
  },

  set style(text) {
    this.style.cssText = text;
  },

  get dataset() {
    return (extrasOf(this).dataset ??= require('./tokens.js').dataset(this));
  },

  get nonce() {
    return extrasOf(this).nonce ?? this.getAttribute('nonce') ?? '';
  },

  set nonce(nonce) {
    extrasOf(this).nonce = `${nonce}`;
  },

  focus() {
    const { isFocusable, moveFocus } = require('./focus.js');
    if (isFocusable(this)) moveFocus(this);
  },

  blur() {
    const { focused, moveFocus } = require('./focus.js');
    if (focused() === this) moveFocus(null);
  },
});

defineHandlers(Element.prototype, HANDLED_EVENTS);
defineElement(HTMLElement);
defineElement(SVGElement);
classes.set('svg:*', SVGElement);

class HTMLBodyElement extends HTMLElement {}

for (const name of WINDOW_EVENTS.map((type) => `on${type}`)) {
  Object.defineProperty(HTMLBodyElement.prototype, name, {
    get: () => globalThis[name],
    set(handler) {
      globalThis[name] = handler;
    },
    configurable: true,
  });
}
defineElement(HTMLBodyElement);

/** The classes that do nothing but reflect attributes, by name. Each is made when it is first used. */
const plainClasses = new Map();

/** @param {string} name such as `HTMLDivElement` */
function plainClass(name) {
  if (!plainClasses.has(name)) {
    const Parent = /Audio|Video/.test(name) ? plainClass('HTMLMediaElement') : HTMLElement;
    plainClasses.set(name, { [name]: class extends Parent {} }[name]);
    defineElement(plainClasses.get(name));
  }
  return plainClasses.get(name);
}

function plainClassFor(tag) {
  const name = Object.keys(INTERFACES).find((each) => ` ${INTERFACES[each].tags} `.includes(` ${tag} `));
  const Class = name && name !== 'HTMLElement' ? plainClass(name) : HTMLElement;
  classes.set(tag, Class);
  return Class;
}

/**
 * A click with no mouse behind it. One inside the same element's own does nothing.
 * @param {any} element
 * @param {Function} send `fire` for a trusted one
 */
function simulateClick(element, send, detail = 0) {
  const extras = extrasOf(element);
  if (extras.isBeingClicked || isDisabled(element)) return;
  const { PointerEvent } = require('../events/kinds.js');
  extras.isBeingClicked = true;
  send(
    element,
    new PointerEvent('click', {
      bubbles: true,
      cancelable: true,
      composed: true,
      view: globalThis,
      detail,
      pointerId: -1,
    }),
  );
  extras.isBeingClicked = false;
}

module.exports = {
  CONTROLS,
  HANDLED_EVENTS,
  HTMLBodyElement,
  HTMLElement,
  SVGElement,
  custom,
  isDisabled,
  plainClass,
  plainClassFor,
  simulateClick,
};
