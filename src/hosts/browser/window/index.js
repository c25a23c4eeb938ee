'use strict';
// The window as a target of events: errors, rejections, loading and posted messages.

const { hook, post, runAs, windowHandlers } = require('host:browser');
const { milestone } = require('host:loading');
const { pageAddress } = require('host:network');
const { reportError: report } = require('host:core');
const { messageEvent } = require('../../web/events/event.js');
const events = require('../../web/events/index.js');
const {
  defineInterface,
  expectArguments,
  failedTo,
  hide,
  refuseConstruction,
} = require('../../web/globals/platform.js');

const { Event, EventTarget, defineHandlers, fire, hooks, listenersOf } = events;
const { addEventListener, dispatchEvent, removeEventListener } = EventTarget.prototype;

/** What a real click can set off. */
const CLICK_EVENTS = ['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'change', 'submit'];

/** Stands behind the window, and supplies the globals that no script has mentioned. */
const lookupHook = Object.getPrototypeOf(globalThis);

/** Holds the elements that are known by their id, behind every global of the page's own. */
const namedElements = Object.create(lookupHook);

class Window extends EventTarget {
  constructor() {
    refuseConstruction(undefined, 'Window');
    super();
  }

  /** @param {string} type */
  [hooks.listenersChanged](type) {
    if (CLICK_EVENTS.includes(type)) require('../dom/index.js').noteListeners();
  }
}

defineInterface(Window);
Object.setPrototypeOf(Object.getPrototypeOf(lookupHook), EventTarget.prototype);
Object.setPrototypeOf(Window.prototype, namedElements);
Object.setPrototypeOf(globalThis, Window.prototype);

/** A page may have declared a function or variable of the same name. */
const isFree = (name) => Object.getOwnPropertyDescriptor(globalThis, name)?.configurable !== false;

defineHandlers(
  globalThis,
  windowHandlers.filter(isFree).map((name) => name.slice(2)),
);
Reflect.defineProperty(globalThis, 'event', {
  get: events.currentEvent,
  set(value) {
    hide(globalThis, 'event', value);
  },
  configurable: true,
});

/** The document, once the page has asked for it. @type {{ document?: object }} */
const page = {};

hook('error', (error, message, file, line, column) => {
  if (!isHeard(globalThis, 'error')) return false;
  // An error knows where it was made, even in a script that did not compile and has not stood anywhere.
  const made = error instanceof Error && /^ +at (?:.* \()?(.*):(\d+):(\d+)\)?$/m.exec(`${error.stack}`);
  const [lineno, colno] = made && (line === 0 || made[1].endsWith(file)) ? made.slice(2).map(Number) : [line, column];
  const { ErrorEvent } = require('../events/kinds.js');
  const filename = new (require('../../web/url/index.js').URL)(file, pageAddress).toString();
  return !fire(globalThis, new ErrorEvent('error', { cancelable: true, error, message, filename, lineno, colno }));
});

hook('rejection', (type, promise, reason) => {
  const { PromiseRejectionEvent } = require('../events/kinds.js');
  const cancelable = type === 'unhandledrejection';
  return !fire(globalThis, new PromiseRejectionEvent(type, { cancelable, promise, reason }));
});

hook('milestone', (reached) => {
  if (reached === 'DOMContentLoaded') {
    const isHeardAbove = isHeard(globalThis, reached);
    announce(isHeardAbove ? require('../dom/index.js').document : page.document, reached, true);
    return;
  }
  announce(page.document, 'readystatechange');
  if (reached !== 'complete') return;
  announce(globalThis, 'load');
  announce(globalThis, 'pageshow');
});

/**
 * Fires an event of loading as a job of its own, if anything listens.
 * @param {object | undefined} target
 * @param {string} type
 */
function announce(target, type, bubbles = false) {
  if (!target || !(isHeard(target, type) || isHeard(globalThis, type))) return;
  const Kind = type === 'pageshow' ? require('../events/kinds.js').PageTransitionEvent : Event;
  const event = new Kind(type, { bubbles });
  // The window's own events of loading name the document as their target.
  if (target === globalThis) Object.defineProperty(event, 'target', { get: () => require('../dom/index.js').document });
  runAs({ kind: 'Event', api: type }, () => void fire(target, event));
}

const isHeard = (target, type) => listenersOf(target, type).length > 0;

function readyState() {
  const reached = milestone() ?? 'loading';
  return reached === 'DOMContentLoaded' ? 'interactive' : reached;
}

/** @param {any} [targetOrOptions] */
function postMessage(message, targetOrOptions = undefined, list = undefined) {
  const caller = failedTo('Window', 'postMessage');
  expectArguments(arguments.length, 1, 'Window', 'postMessage');
  const isOptions = Object(targetOrOptions) === targetOrOptions;
  const { targetOrigin = '/', transfer = [] } = isOptions
    ? targetOrOptions
    : { targetOrigin: targetOrOptions, transfer: list };
  const { value: data, transferred } = require('../../web/clone/index.js').clone(message, [...transfer], caller);
  const origin = pageAddress.split('/', 3).join('/');
  if (!['*', '/'].includes(targetOrigin) && originOf(targetOrigin, caller) !== origin) return;
  const ports = Object.freeze(transferred.filter((item) => item instanceof EventTarget));
  const callback = listenersOf(globalThis, 'message')[0]?.callback;
  post({ kind: 'Message', api: 'postMessage', callback }, () => {
    fire(globalThis, messageEvent({ data, origin, source: globalThis, ports }));
  });
}

function originOf(address, caller) {
  /** @type {any} */
  const url = require('../../web/url/index.js').URL.parse(address);
  if (url) return url.origin;
  const { DOMException } = require('../../web/dom_exception/index.js');
  throw new DOMException(`${caller} Invalid target origin '${address}' in a call to 'postMessage'.`, 'SyntaxError');
}

function reportError(error) {
  report(error, true);
}

module.exports = {
  CLICK_EVENTS,
  Window,
  addEventListener,
  dispatchEvent,
  isHeard,
  namedElements,
  page,
  postMessage,
  readyState,
  removeEventListener,
  reportError,
  webkitCancelAnimationFrame: globalThis.cancelAnimationFrame,
  webkitRequestAnimationFrame: globalThis.requestAnimationFrame,
};
