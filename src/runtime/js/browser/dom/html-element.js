'use strict';
// HTMLElement, and the elements that are neither controls nor resources.

const { post } = require('host:browser');
const dom = require('host:dom');
const { defineHandlers, dispatch, fire } = require('../../web/events.js');
const { defineInterface, lacking } = require('../../web/platform.js');
const { Element, WINDOW_EVENTS, reflect } = require('./element.js');
const { liveSelection } = require('./family.js');
const { extrasOf } = require('./node.js');
const tree = require('./tree.js');
const { classes, handleOf, mixInto, reactions, wrap } = require('./wrappers.js');

/** The events for which elements and the document have an `on...` property. */
const HANDLED_EVENTS = `click dblclick contextmenu mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave
  pointerdown pointerup pointermove keydown keyup keypress focus blur input change submit reset invalid scroll load error
  toggle close cancel`.split(/\s+/);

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

reflect(HTMLElement, { title: '', lang: '', dir: '', contentEditable: 'inherit', tabIndex: -1, hidden: false });
defineHandlers(Element.prototype, HANDLED_EVENTS);
defineElement(HTMLElement, '*');
defineElement(SVGElement, 'svg:*');

class HTMLAnchorElement extends HTMLElement {
  get text() {
    return this.textContent;
  }

  [reactions.clicked](event) {
    return () => {
      const address = this.getAttribute('href');
      if (event.defaultPrevented || address === null) return;
      if (!/^\s*javascript:/i.test(address)) return require('../location.js').navigate(address);
      const text = address.slice(address.indexOf(':') + 1);
      post({}, () => require('host:browser').runScript({ text }));
    };
  }
}

reflect(HTMLAnchorElement, { target: '', rel: '', download: '' });
reflectAddress(HTMLAnchorElement, 'href');
for (const part of ['origin', 'protocol', 'host', 'hostname', 'pathname', 'search', 'hash']) {
  Object.defineProperty(HTMLAnchorElement.prototype, part, {
    get() {
      return this.href && new (require('../../web/url.js').URL)(this.href)[part];
    },
    configurable: true,
  });
}
defineElement(HTMLAnchorElement, 'a');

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

class HTMLTemplateElement extends HTMLElement {
  get content() {
    return wrap(dom.contents(handleOf(this)));
  }
}

defineElement(HTMLTemplateElement, 'template');

class HTMLDetailsElement extends HTMLElement {
  /** Changes within one task give one `toggle`. */
  [reactions.attributeChanged](name, value, oldValue) {
    super[reactions.attributeChanged](name, value, oldValue);
    if (name !== 'open' || (value === null) === (oldValue === null)) return;
    const extras = extrasOf(this);
    const stateOf = (attribute) => (attribute === null ? 'closed' : 'open');
    require('host:browser').cancel(extras.toggle?.task ?? 0);
    const init = { oldState: extras.toggle?.oldState ?? stateOf(oldValue), newState: stateOf(value) };
    const task = post({ kind: 'Event', api: 'toggle' }, () => {
      extras.toggle = undefined;
      fire(this, new (require('../event-kinds.js').ToggleEvent)('toggle', init));
    });
    extras.toggle = { ...init, task };
  }
}

reflect(HTMLDetailsElement, { open: false });
defineElement(HTMLDetailsElement, 'details');

class Summary extends HTMLElement {
  [reactions.clicked](event) {
    return () => event.defaultPrevented || this.closest('details')?.toggleAttribute('open');
  }
}

classes.set('summary', Summary);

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
  Table: 'table',
  TableRow: 'tr',
  TableCell: 'td th',
  Canvas: 'canvas',
  Dialog: 'dialog',
  Media: 'audio video',
};

for (const [kind, tags] of Object.entries(PLAIN_ELEMENTS)) {
  const name = `HTML${kind}Element`;
  defineElement({ [name]: class extends HTMLElement {} }[name], tags);
}

lacking(classes.get('canvas').prototype, 'HTMLCanvasElement', 'getContext toBlob toDataURL');
lacking(classes.get('dialog').prototype, 'HTMLDialogElement', 'show showModal close');
lacking(classes.get('video').prototype, 'HTMLMediaElement', 'play pause load');
lacking(classes.get('table').prototype, 'HTMLTableElement', 'insertRow deleteRow');
for (const [tag, name, selector] of [
  ['table', 'rows', 'tr'],
  ['tr', 'cells', 'td, th'],
]) {
  Object.defineProperty(classes.get(tag).prototype, name, {
    get() {
      return liveSelection(this, selector);
    },
  });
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
  if (extras.isBeingClicked || element.matches('button:disabled, input:disabled, select:disabled, textarea:disabled'))
    return;
  const { PointerEvent } = require('../event-kinds.js');
  extras.isBeingClicked = true;
  send(
    element,
    new PointerEvent('click', { bubbles: true, cancelable: true, composed: true, view: globalThis, pointerId: -1 }),
  );
  extras.isBeingClicked = false;
}

module.exports = { HANDLED_EVENTS, HTMLElement, SVGElement, custom, defineElement, reflectAddress, simulateClick };
