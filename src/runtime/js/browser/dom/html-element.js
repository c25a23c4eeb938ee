'use strict';
// HTMLElement, and the elements that are neither controls nor resources.

const { windowHandlers } = require('host:browser');
const dom = require('host:dom');
const { defineHandlers, dispatch } = require('../../web/events.js');
const { defineInterface } = require('../../web/platform.js');
const { Element, WINDOW_EVENTS, reflect } = require('./element.js');
const { extrasOf } = require('./node.js');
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
    const handle = handleOf(this);
    return require('./layout.js').isRendered(this) ? dom.visibleText(handle) : dom.text(handle);
  }

  set innerText(text) {
    const lines = (text === null ? '' : `${text}`).split(/\r?\n/);
    const items = lines.flatMap((line, index) => (index === 0 ? [line] : [wrap(0).createElement('br'), line]));
    tree.replaceAll(handleOf(this), handleOf(tree.gather(items.filter(Boolean), '')));
  }

  get offsetParent() {
    return require('./layout.js').offsetOf(this).parent;
  }

  get offsetLeft() {
    return require('./layout.js').offsetOf(this).left;
  }

  get offsetTop() {
    return require('./layout.js').offsetOf(this).top;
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

  /** The listeners run on top of the caller, so no microtask gets in between them. */
  click() {
    simulateClick(this, dispatch);
  }
}

class SVGElement extends Element {}

mixInto([HTMLElement, SVGElement], {
  get style() {
    return (extrasOf(this).style ??= require('./style.js').inlineStyle(this));
  },

  set style(text) {
    this.style.cssText = text;
  },

  get dataset() {
    return (extrasOf(this).dataset ??= require('./tokens.js').dataset(this));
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

reflect(HTMLElement, { title: '', lang: '', dir: '', contentEditable: 'inherit', accessKey: '' });
reflect(HTMLElement, { autofocus: false, hidden: false, inert: false });
defineHandlers(Element.prototype, HANDLED_EVENTS);
defineElement(HTMLElement, '*');
defineElement(SVGElement, 'svg:*');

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
defineElement(HTMLBodyElement, 'body');

const PLAIN_ELEMENTS = {
  Div: 'div',
  Span: 'span',
  Paragraph: 'p',
  UList: 'ul',
  OList: 'ol',
  LI: 'li',
  Heading: 'h1 h2 h3 h4 h5 h6',
  Pre: 'pre',
  Html: 'html',
  Head: 'head',
  Style: 'style',
};

const plainClasses = {};
for (const [kind, tags] of Object.entries(PLAIN_ELEMENTS)) {
  const name = `HTML${kind}Element`;
  plainClasses[name] = { [name]: class extends HTMLElement {} }[name];
  defineElement(plainClasses[name], tags);
}

/**
 * @param {Function} Class
 * @param {string} tags separated by spaces
 */
function defineElement(Class, tags) {
  defineInterface(Class);
  for (const tag of tags.split(' ')) classes.set(tag, Class);
}

/** Defines a property for an attribute that holds an address, which it gives back in full. */
function reflectAddress(Class, name) {
  Object.defineProperty(Class.prototype, name, {
    get() {
      const address = this.getAttribute(name);
      return address === null ? '' : require('../location.js').resolve(address);
    },
    set(address) {
      this.setAttribute(name, address);
    },
    configurable: true,
  });
}

/**
 * A click with no mouse behind it. One inside the same element's own does nothing.
 * @param {any} element
 * @param {Function} send `fire` for a trusted one
 */
function simulateClick(element, send) {
  const extras = extrasOf(element);
  if (extras.isBeingClicked || isDisabled(element)) return;
  const { PointerEvent } = require('../event-kinds.js');
  extras.isBeingClicked = true;
  send(
    element,
    new PointerEvent('click', { bubbles: true, cancelable: true, composed: true, view: globalThis, pointerId: -1 }),
  );
  extras.isBeingClicked = false;
}

module.exports = {
  ...plainClasses,
  CONTROLS,
  HANDLED_EVENTS,
  HTMLBodyElement,
  HTMLElement,
  SVGElement,
  custom,
  defineElement,
  isDisabled,
  reflectAddress,
  simulateClick,
};
