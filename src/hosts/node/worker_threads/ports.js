'use strict';
// A MessagePort on Node's loop: messages arrive in poll, and `close` in the close phase.

const { inClosing } = require('host:io');
const { dropOldest, post, setStarted, visited, welcome } = require('host:ports');
const { fire, listenedTypes, listenersOf } = require('../../web/events/index.js');
const { Handle } = require('../io/handle.js');

/** The `EventTarget` listener that stands for each listener added with `on`, by event. */
const wrappers = { message: new WeakMap(), other: new WeakMap() };

const listenerName = (port, type) => listenersOf(port, type)[0]?.callback.name ?? '';

/**
 * @param {WeakMap<object, any>} ends the end behind each port
 * @param {(end: any) => void} deliverOldest
 * @param {(end: any) => { value: unknown }} takeOldest
 */
function deliveryFor(ends, deliverOldest, takeOldest) {
  function start(end, isStarted = true) {
    end.isStarted = isStarted;
    setStarted(end.number, isStarted);
  }

  function arrived(end) {
    post(end.number, listenerName(end.port, 'message'), false, () => {
      end.handle.enter();
      const [{ ports }] = end.messages;
      for (const port of ports) welcome(ends.get(port)?.number ?? 0);
      deliverOldest(end);
    });
  }

  /** A port that closes while poll is visiting it still gets the rest of that batch. */
  function close(end) {
    end.isClosed = true;
    end.handle.isActive = false;
    if (visited() !== end.number) start(end, false);
    inClosing('MessagePort', listenerName(end.port, 'close'), () => {
      while (takeOldest(end)) dropOldest(end.number);
      const { peer } = end;
      if (peer && !peer.isClosed) post(peer.number, '', true, () => peer.port.close());
      fire(end.port, 'close');
    });
  }

  function moved(end) {
    const { port } = end;
    start(end, false);
    end.hasListener = end.handle.isRef = false;
    inClosing('MessagePort', listenerName(port, 'close'), () => fire(port, 'close'));
  }

  function receiveNow(port) {
    const end = ends.get(port);
    if (!(port instanceof require('../../web/events/index.js').EventTarget)) {
      const message = 'The "port" argument must be a MessagePort instance';
      throw require('../errors/index.js').coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    }
    if (!end?.messages.size) return undefined;
    dropOldest(end.number);
    return { message: takeOldest(end).value };
  }

  const setRef = (port, isRef) => void Object.assign(ends.get(port)?.handle ?? {}, { isRef });
  const members = {
    ...emitterMembers,
    hasRef() {
      const handle = ends.get(this)?.handle;
      return Boolean(handle?.isRef && handle.isActive);
    },
    ref() {
      setRef(this, true);
    },
    unref() {
      setRef(this, false);
    },
  };

  return {
    arrived,
    close,
    moved,
    receiveNow,
    start,
    extend: (prototype) => Object.assign(prototype, members),
    opened(end) {
      end.handle = Object.assign(new Handle(end.port.constructor.name), { isRef: false, isActive: true });
      end.number = end.handle.number;
      welcome(end.number);
    },
    /** The first `message` listener starts a port and makes it hold the loop; the last to go undoes both. */
    listening(end, hasListener) {
      if (hasListener === Boolean(end.hasListener)) return;
      end.hasListener = end.handle.isRef = hasListener;
      start(end, hasListener);
    },
  };
}

/** A listener added in the style of an emitter gets the message itself, not an event. */
function wrapperOf(type, listener) {
  const known = type === 'message' ? wrappers.message : wrappers.other;
  if (!known.has(listener)) {
    const wrapper = function (event) {
      return Reflect.apply(listener, this, [type === 'message' ? event.data : (event.detail ?? event)]);
    };
    known.set(listener, Object.defineProperty(wrapper, 'name', { value: listener.name }));
  }
  return known.get(listener);
}

function on(type, listener) {
  this.addEventListener(type, wrapperOf(type, listener));
  return this;
}

function off(type, listener) {
  this.removeEventListener(type, wrapperOf(type, listener));
  return this;
}

/** @type {ThisType<any> & object} */
const emitterMembers = {
  addListener: on,
  off,
  on,
  removeListener: off,

  once(type, listener) {
    this.addEventListener(type, wrapperOf(type, listener), { once: true });
    return this;
  },

  emit(type, value) {
    const isHeard = this.listenerCount(type) > 0;
    const { CustomEvent, MessageEvent } = require('../../web/events/event.js');
    this.dispatchEvent(
      type === 'message' ? new MessageEvent(type, { data: value }) : new CustomEvent(type, { detail: value }),
    );
    return isHeard;
  },

  eventNames() {
    return listenedTypes(this);
  },

  setMaxListeners(limit) {
    require('../events/index.js').setMaxListeners(limit, this);
  },

  listenerCount(type) {
    return listenersOf(this, type).length;
  },

  removeAllListeners(only = undefined) {
    for (const type of only === undefined ? listenedTypes(this) : [only]) {
      for (const { callback } of listenersOf(this, type).slice()) this.removeEventListener(type, callback);
    }
    return this;
  },
};

module.exports = { deliveryFor };
