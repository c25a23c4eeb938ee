'use strict';
// The event classes. `index.js` dispatches them.

const { mark } = require('host:audit');
const { now } = require('host:core');
const { defineInterface, failedTo, failure, hide, isBrowser } = require('../globals/platform.js');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** What a dispatch may change about an event, and a program may only read. */
class EventState {
  /** @type {any} */
  target = null;
  /** @type {any} */
  currentTarget = null;
  /** @type {object[]} */
  path = [];
  phase = PHASES.NONE;
  trusted = false;
  dispatching = false;
  canceled = false;
  stopped = false;
  stoppedImmediately = false;
  inPassiveListener = false;
  /** Whether its last dispatch was stopped. */
  wasStopped = false;
  timeStamp = now();

  /**
   * @param {string} type
   * @param {Record<string, any>} [init]
   */
  constructor(type, init) {
    this.type = `${type}`;
    this.bubbles = Boolean(init?.bubbles);
    this.cancelable = Boolean(init?.cancelable);
    this.composed = Boolean(init?.composed);
  }
}

/** @type {WeakMap<object, EventState>} */
const states = new WeakMap();

/** @param {object} event */
const stateOf = (event) => /** @type {EventState} */ (states.get(event));

/** Tells an audited run of a use that would have made a difference during the dispatch. */
function noteUse(event, member, wouldMatter) {
  const { target, dispatching } = stateOf(event);
  if (target && !dispatching && wouldMatter) mark?.('event used late', event, member);
}

class Event {
  /**
   * @param {string} type
   * @param {Record<string, any>} [init]
   */
  constructor(type, init = undefined) {
    if (type === undefined) {
      throw failure(TypeError, {
        code: 'ERR_MISSING_ARGS',
        node: 'The "type" argument must be specified',
        browser: `${failedTo(new.target.name)} 1 argument required, but only 0 present.`,
      });
    }
    states.set(this, new EventState(type, init));
    if (isBrowser) Object.defineProperty(this, 'isTrusted', OWN_IS_TRUSTED);
  }

  get type() {
    return stateOf(this).type;
  }

  get target() {
    return stateOf(this).target;
  }

  get srcElement() {
    return stateOf(this).target;
  }

  get currentTarget() {
    if (mark) noteUse(this, 'currentTarget', true);
    return stateOf(this).currentTarget;
  }

  get eventPhase() {
    return stateOf(this).phase;
  }

  get bubbles() {
    return stateOf(this).bubbles;
  }

  get cancelable() {
    return stateOf(this).cancelable;
  }

  get composed() {
    return stateOf(this).composed;
  }

  get isTrusted() {
    return stateOf(this).trusted;
  }

  get timeStamp() {
    return stateOf(this).timeStamp;
  }

  get defaultPrevented() {
    return stateOf(this).canceled;
  }

  get returnValue() {
    return !stateOf(this).canceled;
  }

  set returnValue(value) {
    if (!value) this.preventDefault();
  }

  get cancelBubble() {
    return stateOf(this).stopped;
  }

  set cancelBubble(value) {
    if (value) this.stopPropagation();
  }

  composedPath() {
    return [...stateOf(this).path];
  }

  preventDefault() {
    const state = stateOf(this);
    if (mark) noteUse(this, 'preventDefault', state.cancelable && !state.canceled);
    if (state.cancelable && !state.inPassiveListener) state.canceled = true;
  }

  stopPropagation() {
    if (mark) noteUse(this, 'stopPropagation', this.bubbles && !stateOf(this).wasStopped);
    stateOf(this).stopped = true;
  }

  stopImmediatePropagation() {
    const state = stateOf(this);
    if (mark) noteUse(this, 'stopImmediatePropagation', !state.wasStopped);
    state.stopped = state.stoppedImmediately = true;
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    if (!stateOf(this).dispatching) states.set(this, new EventState(type, { bubbles, cancelable }));
  }
}

defineInterface(Event, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);

/** In a page it is each event's own, and so all that `JSON.stringify` shows of one. */
const OWN_IS_TRUSTED = { ...Object.getOwnPropertyDescriptor(Event.prototype, 'isTrusted'), configurable: false };

Object.assign(Event, PHASES);
Object.assign(Event.prototype, PHASES);

/**
 * A kind of event that only adds read-only fields, which its constructor takes from `init`.
 * @param {string} name
 * @param {Record<string, unknown>} defaults
 * @param {any} [Parent]
 * @returns {new (type: string, init?: Record<string, any>) => Event & Record<string, any>}
 */
function eventClass(name, defaults, Parent = Event) {
  const inits = new WeakMap();
  class Kind extends Parent {
    constructor(type, init = undefined) {
      super(type, init);
      inits.set(this, Object.assign({}, init));
    }
  }
  Object.defineProperty(Kind, 'name', { value: name });
  for (const [field, fallback] of Object.entries(defaults)) {
    Object.defineProperty(Kind.prototype, field, {
      get() {
        const value = inits.get(this)[field];
        return value === undefined ? fallback : value;
      },
      configurable: true,
    });
  }
  defineInterface(Kind);
  return /** @type {any} */ (Kind);
}

const CustomEvent = eventClass('CustomEvent', { detail: null });
if (isBrowser) {
  CustomEvent.prototype.initCustomEvent = function (type, bubbles, cancelable, detail = null) {
    this.initEvent(type, bubbles, cancelable);
    hide(this, 'detail', detail);
  };
}

const MessageEvent = eventClass('MessageEvent', {
  data: null,
  origin: '',
  lastEventId: '',
  source: null,
  ports: Object.freeze([]),
});

/** The event for a message that was posted. In Chromium, its `data` can be undefined. */
function messageEvent(init) {
  const event = new MessageEvent('message', init);
  if (isBrowser && init.data === undefined) hide(event, 'data', undefined);
  return event;
}

module.exports = { CustomEvent, Event, MessageEvent, PHASES, eventClass, messageEvent, stateOf };
