'use strict';
// EventTarget and dispatch. Listeners are kept beside their target, so any object can be one.

const { mark } = require('host:audit');
const { callListener, note, reportError } = require('host:core');
const { CustomEvent, Event, MessageEvent, PHASES, eventClass, stateOf } = require('./event.js');
const { defineInterface, expectArguments, failedTo, failure, isBrowser, showAs } = require('../globals/platform.js');
const { emittedAgain, emittedUnheard, gotListener } = require('./unheard.js');

/** Methods that a kind of target may define. */
const hooks = {
  /** `(event) => target | null`: the next target up the event's path. */
  parent: Symbol('parent'),
  /** `(type, count) => void`: a listener was added or removed, and `count` are left. */
  listenersChanged: Symbol('listenersChanged'),
  /** `(event) => (() => void) | undefined`: a dispatch starts; the result is called as it ends. */
  activate: Symbol('activate'),
};

/**
 * @typedef {object} Listener
 * @property {any} callback a function, or an object with `handleEvent`
 * @property {boolean} [capture]
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [isHandler] it is the target's `on...` property
 * @property {boolean} [removed]
 */

/** The listeners of one type on one target, in order. Adding and removing cost the same at any size. */
class Listeners {
  /** @type {Set<Listener>} */
  all = new Set();
  /** @type {Listener | undefined} */
  handler;
  /** By callback: first those that do not capture, then those that do. */
  byCallback = [new Map(), new Map()];
}

/** @type {WeakMap<object, Map<string, Listeners>>} */
const registry = new WeakMap();

/** The window, the document and elements share over a hundred. @type {Record<string, PropertyDescriptor>} */
const handlerProperties = {};

/** Node's own listeners, which `stopImmediatePropagation` does not keep from running. */
const unstoppable = new WeakSet();

/** What `window.event` is. @type {Event | undefined} */
let current;

class EventTarget {
  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  addEventListener(type, callback, options = undefined) {
    expectArguments(arguments.length, 2, 'EventTarget', 'addEventListener');
    if (callback != null && Object(callback) !== callback) throw wrongType('addEventListener', callback);
    const target = this ?? globalThis;
    // A test for passive listeners gives no callback, and sees whether the option is read.
    const capture = captures(options);
    const { once, passive = isPassiveByDefault(target, type), signal } = Object(options);
    if (signal !== undefined && !('aborted' in Object(signal))) throw notASignal(signal);
    if (callback == null || signal?.aborted || find(target, `${type}`, callback, capture)) return;
    const listener = { callback, capture, once: Boolean(once), passive: Boolean(passive) };
    add(target, `${type}`, listener);
    if (signal) require('../abort/index.js').whenAborted(signal, () => remove(target, `${type}`, listener));
  }

  /**
   * @param {string} type
   * @param {any} callback
   * @param {any} [options]
   */
  removeEventListener(type, callback, options = undefined) {
    const target = this ?? globalThis;
    const listener = find(target, `${type}`, callback, captures(options));
    if (listener) remove(target, `${type}`, listener);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    const state = stateOf(event);
    if (!state) throw wrongType('dispatchEvent', event);
    if (state.dispatching) throw alreadyDispatching(event);
    state.trusted = false;
    // In a tree, a listener further up may be the one that it is meant for.
    if (!this?.[hooks.parent]) emittedUnheard(this ?? globalThis, state.type);
    emittedAgain(this ?? globalThis, state.type);
    return dispatch(this ?? globalThis, event);
  }
}

defineInterface(EventTarget);
showAs(EventTarget, () => ({}));

/**
 * Dispatches an event that comes from the platform, so `isTrusted` is true.
 * @param {object} target
 * @param {Event | string} event an event, or the type of a plain one
 * @returns {boolean} false if a listener prevented the default
 */
function fire(target, event) {
  const made = typeof event === 'string' ? new Event(event) : event;
  stateOf(made).trusted = true;
  return dispatch(target, made);
}

/**
 * @param {object} target
 * @param {Event} event
 * @returns {boolean} false if a listener prevented the default
 */
function dispatch(target, event) {
  const state = stateOf(event);
  const path = [];
  for (let next = target; next; next = next[hooks.parent]?.(event)) path.push(next);
  Object.assign(state, { target, path, dispatching: true });
  const finish = target[hooks.activate]?.(event);
  if (!isBrowser) {
    visitAsNodeDoes(target, event);
  } else if (hooks.parent in target) {
    for (const stop of path.toReversed()) visit(stop, event, true);
    for (const stop of state.bubbles ? path : [target]) visit(stop, event, false);
  } else {
    // Outside a tree, Chromium makes one pass, and capturing listeners do not go first.
    const listeners = listenersOf(target, state.type);
    if (listeners.some((it, i) => it.capture && i > 0 && !listeners[i - 1].capture)) note('CaptureInTurn', state.type);
    // It also calls them for an event that was stopped beforehand.
    if (state.stopped && listeners.length > 0) note('BrowsersDiffer', 'dispatchEvent');
    visit(target, event);
  }
  leave(event);
  state.wasStopped = state.stopped;
  mark?.('event over', event, state.type);
  // Outside a tree, Chromium never clears these.
  if (!isBrowser || hooks.parent in target) state.stopped = state.stoppedImmediately = false;
  finish?.();
  return !state.canceled;
}

/**
 * Adds `on...` properties. Each is a listener that keeps its place when it is reassigned.
 * @param {object} holder a prototype, or a single target
 * @param {string[]} types
 */
function defineHandlers(holder, types) {
  for (const type of types) {
    Object.defineProperty(holder, `on${type}`, (handlerProperties[type] ??= handlerProperty(type)));
  }
}

/** @returns {PropertyDescriptor} */
function handlerProperty(type) {
  return {
    get() {
      return handlerOf(this ?? globalThis, type)?.callback ?? null;
    },
    set(callback) {
      setHandler(this ?? globalThis, type, callback);
    },
    enumerable: true,
    configurable: true,
  };
}

/**
 * @param {object} target
 * @param {string} type
 * @param {unknown} callback anything but a function removes the handler
 */
function setHandler(target, type, callback) {
  const handler = handlerOf(target, type);
  if (typeof callback !== 'function') {
    if (handler) remove(target, type, handler);
  } else if (handler) {
    handler.callback = callback;
  } else {
    add(target, type, { callback, capture: false, isHandler: true });
  }
}

/**
 * @param {object} target
 * @param {string} type
 * @returns {Listener[]}
 */
function listenersOf(target, type) {
  return [...(registry.get(target)?.get(type)?.all ?? [])];
}

/**
 * The types of event that the target has a listener for.
 * @param {object} target
 */
function listenedTypes(target) {
  return [...(registry.get(target) ?? [])].filter(([, { all }]) => all.size > 0).map(([type]) => type);
}

function visit(target, event, capture) {
  const state = stateOf(event);
  if (capture === undefined ? state.stoppedImmediately : state.stopped) return;
  const outerPhase = capture ? PHASES.CAPTURING_PHASE : PHASES.BUBBLING_PHASE;
  state.phase = target === state.target ? PHASES.AT_TARGET : outerPhase;
  state.currentTarget = target;
  for (const listener of listenersOf(target, state.type)) {
    if (listener.removed || (capture !== undefined && listener.capture !== capture)) continue;
    const outer = current;
    current = event;
    invoke(target, event, listener, callInBrowser);
    current = outer;
    if (state.stoppedImmediately) return;
  }
}

/**
 * Node has no phases. It also reaches a listener added meanwhile, unless the last one added it,
 * and counts the dispatch as over after the first listener.
 */
function visitAsNodeDoes(target, event) {
  const state = stateOf(event);
  Object.assign(state, { phase: PHASES.AT_TARGET, currentTarget: target });
  const queue = listenersOf(target, state.type);
  const reached = new Set(queue);
  for (let i = 0; i < queue.length; i++) {
    if (i === queue.length - 1) {
      const added = listenersOf(target, state.type).filter((listener) => !reached.has(listener));
      added.forEach((listener) => reached.add(listener));
      queue.push(...added);
    }
    if (queue[i].removed || (state.stoppedImmediately && !unstoppable.has(queue[i].callback))) continue;
    invoke(target, event, queue[i], callInNode);
    leave(event);
  }
}

function invoke(target, event, listener, call) {
  const state = stateOf(event);
  if (listener.once) remove(target, state.type, listener);
  state.inPassiveListener = Boolean(listener.passive);
  const { callback, isHandler } = listener;
  if (typeof callback === 'function') call(callback, target, event, isHandler);
  else call(callHandleEvent, callback, event, false);
  state.inPassiveListener = false;
}

/** What looking the method up throws is reported as the listener's own error. */
function callHandleEvent(event) {
  const { handleEvent } = this;
  return typeof handleEvent === 'function' ? Reflect.apply(handleEvent, this, [event]) : undefined;
}

function callInBrowser(callback, self, event, isHandler) {
  if (!isHandler) return callListener(callback, self, event);
  callListener(() => {
    // `window.onerror` is older than events: it takes the error in pieces, and `true` cancels.
    const isOnError = self === globalThis && event.type === 'error' && 'lineno' in event;
    const args = isOnError ? [event.message, event.filename, event.lineno, event.colno, event.error] : [event];
    if (Reflect.apply(callback, self, args) === isOnError) event.preventDefault();
  }, undefined);
}

/** In Node, an async listener's rejection is an uncaught exception too. */
function callInNode(callback, self, event) {
  try {
    const result = Reflect.apply(callback, self, [event]);
    if (typeof result?.then === 'function') result.then(undefined, reportError);
  } catch (error) {
    reportError(error);
  }
}

function leave(event) {
  Object.assign(stateOf(event), { phase: PHASES.NONE, currentTarget: null, path: [], dispatching: false });
}

function add(target, type, listener) {
  const types = registry.get(target) ?? new Map();
  const listeners = types.get(type) ?? new Listeners();
  registry.set(target, types.set(type, listeners));
  listeners.all.add(listener);
  gotListener(target, type);
  if (!isBrowser && listeners.all.size > 2)
    require('host:embedder').checkListenerCount(target, type, listeners.all.size);
  if (listener.isHandler) listeners.handler = listener;
  else listeners.byCallback[Number(listener.capture)].set(listener.callback, listener);
  target[hooks.listenersChanged]?.(type, listeners.all.size);
}

function remove(target, type, listener) {
  const listeners = registry.get(target)?.get(type);
  if (!listeners?.all.delete(listener)) return;
  listener.removed = true;
  if (listener.isHandler) listeners.handler = undefined;
  else listeners.byCallback[Number(listener.capture)].delete(listener.callback);
  target[hooks.listenersChanged]?.(type, listeners.all.size);
}

function find(target, type, callback, capture) {
  return registry.get(target)?.get(type)?.byCallback[Number(capture)].get(callback);
}

function handlerOf(target, type) {
  return registry.get(target)?.get(type)?.handler;
}

/** So that listeners on the whole page cannot hold up scrolling. */
function isPassiveByDefault(target, type) {
  if (!isBrowser || !['wheel', 'mousewheel', 'touchstart', 'touchmove'].includes(type)) return false;
  return target === globalThis || ['#document', 'HTML', 'BODY'].includes(target.nodeName);
}

function captures(options) {
  return Boolean(Object(options) === options ? options.capture : options);
}

function wrongType(method, value) {
  const [name, kind, browser] =
    method === 'dispatchEvent'
      ? ['event', 'Event', "parameter 1 is not of type 'Event'."]
      : ['listener', 'EventListener', "parameter 2 is not of type 'Object'."];
  if (isBrowser) return new TypeError(`${failedTo('EventTarget', method)} ${browser}`);
  return require('host:embedder').errors().invalidArgType(name, `an instance of ${kind}`, value);
}

function notASignal(value) {
  if (!isBrowser)
    return require('host:embedder').errors().invalidArgType('options.signal', 'an instance of AbortSignal', value);
  const reading = "Failed to read the 'signal' property from 'AddEventListenerOptions':";
  return new TypeError(
    `${failedTo('EventTarget', 'addEventListener')} ${reading} Failed to convert value to 'AbortSignal'.`,
  );
}

function alreadyDispatching({ type }) {
  const browser = `${failedTo('EventTarget', 'dispatchEvent')} The event is already being dispatched.`;
  if (isBrowser) return new (require('../dom_exception/index.js').DOMException)(browser, 'InvalidStateError');
  return failure(Error, {
    code: 'ERR_EVENT_RECURSION',
    node: `The event "${type}" is already being dispatched`,
    browser,
  });
}

module.exports = {
  CustomEvent,
  Event,
  EventTarget,
  MessageEvent,
  currentEvent: () => current,
  defineHandlers,
  dispatch,
  eventClass,
  fire,
  hooks,
  listenedTypes,
  listenersOf,
  setHandler,
  unstoppable,
};
