'use strict';
// `node:events`.

const { runtime } = require('host:core');
const { inspect } = require('host:inspect');
const { hide } = require('../../web/globals/platform.js');
const { emittedAgain, emittedUnheard, gotListener } = require('../../web/events/unheard.js');
const { callable } = require('../util/callable.js');
const { nextTick } = require('../process/next-tick.js');

const ERROR_MONITOR = Symbol('events.errorMonitor');
const ON_REJECTION = Symbol.for('nodejs.rejection');
const CAPTURE = Symbol('kCapture');
const SHAPE_MODE = Symbol('shapeMode');
/** On an array of listeners: how many calls of `emit` are going through it. */
const EMITTING = Symbol('events.emitting');

/** @type {readonly Function[]} */
const NONE = Object.freeze([]);

const errors = () => require('../errors/index.js');
/** Node 10 has none of these symbols, so a log must not show them there. */
const setSymbol = runtime === 'node10' ? hide : Reflect.set;

// As in Node, `_events` holds a function for one listener and an array for more; packages read it.
const EventEmitter = callable(
  class EventEmitter {
    on(type, listener) {
      return add(this, type, listener, 'push');
    }

    prependListener(type, listener) {
      return add(this, type, listener, 'unshift');
    }

    once(type, listener) {
      this.on(type, onlyOnce(this, type, listener));
      return this;
    }

    prependOnceListener(type, listener) {
      this.prependListener(type, onlyOnce(this, type, listener));
      return this;
    }

    removeListener(type, listener) {
      checkListener(listener);
      const list = listToChange(this, type);
      const matches = (each) => each === listener || each.listener === listener;
      // What `once` made has no wrapper of its own, and the engine finds it much faster.
      const index = listener.listener ? list.lastIndexOf(listener) : list.findLastIndex(matches);
      if (index < 0) return this;
      list.splice(index, 1);
      store(this, type, list);
      // Newer versions name the wrapper that `once` made, unless it was the only listener.
      const named = list.length === 0 || runtime === 'node10' ? (listener.listener ?? listener) : listener;
      if (listOf(this, 'removeListener').length > 0) this.emit('removeListener', type, named);
      return this;
    }

    removeAllListeners(type) {
      if (arguments.length === 0) {
        const others = this.eventNames().filter((name) => name !== 'removeListener');
        for (const name of [...others, 'removeListener']) this.removeAllListeners(name);
      } else if (listOf(this, 'removeListener').length > 0) {
        for (const listener of listOf(this, type).toReversed()) this.removeListener(type, listener);
      } else {
        store(this, type, []);
      }
      return this;
    }

    emit(type, ...args) {
      if (type === 'error' && listOf(this, ERROR_MONITOR).length > 0) this.emit(ERROR_MONITOR, ...args);
      const list = listOf(this, type);
      if (list.length === 0) {
        if (type === 'error') throw unhandledError(args[0]);
        if (!isChatty(this)) emittedUnheard(this, type);
        return false;
      }
      emittedAgain(this, type);
      if (list.length > 1) list[EMITTING]++;
      try {
        for (let i = 0; i < list.length; i++) {
          const result = Reflect.apply(list[i], this, args);
          if (result != null && this[CAPTURE]) captureRejection(this, result, type, args);
        }
      } finally {
        if (list.length > 1) list[EMITTING]--;
      }
      return true;
    }

    listeners(type) {
      return listOf(this, type).map((each) => each.listener ?? each);
    }

    rawListeners(type) {
      return [...listOf(this, type)];
    }

    listenerCount(type, listener = undefined) {
      const list = listOf(this, type);
      return listener == null ? list.length : list.filter((each) => (each.listener ?? each) === listener).length;
    }

    eventNames() {
      return Reflect.ownKeys(this['_events'] ?? {});
    }

    setMaxListeners(limit) {
      checkLimit(limit, 'setMaxListeners');
      this._maxListeners = limit;
      return this;
    }

    getMaxListeners() {
      return limitOf(this);
    }
  },
  setUp,
);

function setUp(emitter, options) {
  if (!Object.hasOwn(emitter, '_events')) Object.assign(emitter, { _events: Object.create(null), _eventsCount: 0 });
  emitter._maxListeners ||= undefined;
  setSymbol(emitter, SHAPE_MODE, false);
  if (options?.captureRejections) errors().checkType(options.captureRejections, 'options.captureRejections', 'boolean');
  setSymbol(emitter, CAPTURE, Boolean(options?.captureRejections || EventEmitter.captureRejections));
}

function checkLimit(limit, name) {
  if (typeof limit === 'number' && limit >= 0) return;
  if (runtime === 'node10')
    throw errors().outOfRange(name === 'setMaxListeners' ? 'n' : name, 'a non-negative number', limit);
  errors().checkType(limit, name, 'number');
  throw errors().outOfRange(name, '>= 0', limit);
}

/** @returns {any[] & { warned?: true }} */
function listOf(emitter, type) {
  const entry = emitter._events?.[type];
  return typeof entry === 'function' ? [entry] : (entry ?? NONE);
}

/** A copy, if `emit` is going through the emitter's own array. */
function listToChange(emitter, type) {
  const list = listOf(emitter, type);
  if (list === NONE) return [];
  return list[EMITTING] > 0 ? Object.assign([...list], list.warned && { warned: true }) : list;
}

/** @returns {number} */
function limitOf(emitter) {
  return emitter._maxListeners ?? EventEmitter.defaultMaxListeners;
}

function store(emitter, type, list) {
  const events = (emitter._events ??= Object.create(null));
  emitter._eventsCount = (emitter._eventsCount ?? 0) + Number(list.length > 0) - Number(type in events);
  if (list.length > 1 && !(EMITTING in list)) setSymbol(list, EMITTING, 0);
  if (list.length === 0) delete events[type];
  else events[type] = list.length === 1 ? list[0] : list;
}

function add(emitter, type, listener, where) {
  checkListener(listener);
  if (listOf(emitter, 'newListener').length > 0) emitter.emit('newListener', type, listener.listener ?? listener);
  const list = listToChange(emitter, type);
  list[where](listener);
  store(emitter, type, list);
  if (list.length === 1) gotListener(emitter, type);
  const limit = limitOf(emitter);
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    warnOfLeak(emitter, type, list.length, limit);
  }
  return emitter;
}

function onlyOnce(emitter, type, listener) {
  checkListener(listener);
  let isSpent = false;
  function onceWrapper(...args) {
    if (isSpent) return undefined;
    isSpent = true;
    emitter.removeListener(type, onceWrapper);
    return Reflect.apply(listener, emitter, args);
  }
  hide(onceWrapper, 'name', runtime === 'node26' ? 'wrapper' : 'bound onceWrapper');
  return Object.assign(onceWrapper, { listener });
}

function checkListener(listener) {
  if (typeof listener !== 'function') errors().checkType(listener, 'listener', 'function');
}

function unhandledError(value) {
  if (value instanceof Error) return value;
  const error = errors().coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${inspect(value)})`);
  return Object.assign(error, { context: value });
}

function captureRejection(emitter, result, type, args) {
  if (typeof result.then !== 'function') return;
  result.then(undefined, (error) => {
    nextTick(function emitRejection() {
      if (typeof emitter[ON_REJECTION] === 'function') return emitter[ON_REJECTION](error, type, ...args);
      // An async error listener that rejects in turn must not loop.
      emitter[CAPTURE] = false;
      try {
        emitter.emit('error', error);
      } finally {
        emitter[CAPTURE] = true;
      }
    });
  });
}

function warnOfLeak(emitter, type, count, limit, kind = 'EventEmitter') {
  const [shown, key, owner] =
    kind === 'EventEmitter'
      ? [inspect(emitter, { depth: -1 }), 'emitter', 'emitter']
      : [emitter.constructor.name, 'target', 'events'];
  const where = errors().isNode10 ? '' : ` to ${shown}. MaxListeners is ${limit}`;
  const warning = new Error(
    `Possible ${kind} memory leak detected. ${count} ${String(type)} listeners added${where}. ` +
      `Use ${owner}.setMaxListeners() to increase limit`,
  );
  globalThis.process.emitWarning(
    Object.assign(warning, { name: 'MaxListenersExceededWarning', [key]: emitter, type, count }),
  );
}

/** Streams and `process` emit much that nobody needs to hear. */
function isChatty(emitter) {
  return Boolean(emitter._readableState ?? emitter._writableState) || emitter[Symbol.toStringTag] === 'process';
}

const prototype = /** @type {Record<string, any>} */ (EventEmitter.prototype);
Object.assign(prototype, { addListener: prototype.on, off: prototype.removeListener });

const waiting = () => require('./waiting.js');
const targetLimits = new WeakMap();
const limitOfTarget = (target) =>
  targetLimits.get(target) ?? ('aborted' in target ? 0 : EventEmitter.defaultMaxListeners);

/** False for an `EventTarget`. Anything else is refused, as the argument `name`. */
function isEmitter(target, name = 'emitter') {
  if (typeof target?.rawListeners === 'function') return true;
  if (typeof target?.addEventListener === 'function') return false;
  throw errors().invalidArgType(name, 'an instance of EventEmitter or EventTarget', target);
}

let defaultLimit = 10;

// An emitter that never called this constructor finds the setting on the prototype.
hide(prototype, CAPTURE, false);

Object.defineProperties(EventEmitter, {
  captureRejections: {
    get: () => Reflect.get(prototype, CAPTURE),
    set(isOn) {
      errors().checkType(isOn, 'EventEmitter.captureRejections', 'boolean');
      hide(prototype, CAPTURE, isOn);
    },
    enumerable: true,
  },
  defaultMaxListeners: {
    get: () => defaultLimit,
    set(limit) {
      checkLimit(limit, 'defaultMaxListeners');
      defaultLimit = limit;
    },
    enumerable: true,
  },
});

// An EventTarget calls this as it gets more listeners.
hide(EventEmitter, 'checkTarget', (target, type, count) => {
  if (count > 1 && count === limitOfTarget(target) + 1) warnOfLeak(target, type, count, count - 1, 'EventTarget');
});

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  captureRejectionSymbol: ON_REJECTION,
  errorMonitor: ERROR_MONITOR,
  usingDomains: false,
  once: (emitter, type, options) => waiting().once(emitter, type, options),
  on: (emitter, type, options) => waiting().on(emitter, type, options),
  addAbortListener: (signal, listener) => waiting().addAbortListener(signal, listener),
  listenerCount: (emitter, type) => emitter.listenerCount(type),

  getEventListeners(target, type) {
    if (isEmitter(target)) return target.listeners(type);
    return require('../../web/events/index.js')
      .listenersOf(target, type)
      .map(({ callback }) => callback);
  },

  getMaxListeners(target) {
    return isEmitter(target) ? target.getMaxListeners() : limitOfTarget(target);
  },

  setMaxListeners(limit = defaultLimit, ...targets) {
    checkLimit(limit, 'setMaxListeners');
    if (targets.length === 0) EventEmitter.defaultMaxListeners = limit;
    for (const target of targets) {
      if (isEmitter(target, 'eventTargets')) target.setMaxListeners(limit);
      else targetLimits.set(target, limit);
    }
  },
});

Object.defineProperty(EventEmitter, 'EventEmitterAsyncResource', {
  get: () => require('./async-resource.js'),
  configurable: true,
});
