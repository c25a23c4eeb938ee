'use strict';
// MessageChannel, MessagePort and BroadcastChannel. When a message arrives is each runtime's own
// business: `node/worker_threads/ports.js` and `browser/ports/index.js`.

const { TRANSFER, clone } = require('../clone/index.js');
const { messageEvent } = require('../events/event.js');
const { EventTarget, defineHandlers, fire, hooks, listenersOf } = require('../events/index.js');
const {
  INTERNAL,
  defineInterface,
  expectArguments,
  failedTo,
  failure,
  isBrowser,
  refuseConstruction,
} = require('../globals/platform.js');

/**
 * One end of a channel. It outlives its port object, which a transfer replaces.
 * @typedef {object} End
 * @property {any} port
 * @property {End} [peer]
 * @property {Set<{ value: unknown, ports: unknown[] }>} messages not yet delivered, oldest first
 * @property {boolean} [isStarted]
 * @property {boolean} [isClosed]
 */

/** @type {WeakMap<object, End>} */
const ends = new WeakMap();

const delivery = require('host:embedder').deliveryFor(ends, deliverOldest, takeOldest);

class MessagePort extends EventTarget {
  /** @param {unknown} [key] */
  constructor(key = undefined) {
    refuseConstruction(key, 'MessagePort');
    super();
  }

  /**
   * @param {unknown} value
   * @param {any} [transfer] a list, or `{ transfer }`
   */
  postMessage(value, transfer = undefined) {
    expectArguments(arguments.length, 1, 'MessagePort', 'postMessage');
    const listed = transferList(transfer);
    if (listed.includes(this)) {
      const message = isBrowser
        ? `${failedTo('MessagePort', 'postMessage')} Port at index ${listed.indexOf(this)} contains the source port.`
        : 'Transfer list contains source port';
      throw new (require('../dom_exception/index.js').DOMException)(message, 'DataCloneError');
    }
    const copy = clone(value, listed, failedTo('MessagePort', 'postMessage'));
    const end = openEnd(this);
    if (end?.peer)
      send(
        end.peer,
        copy.value,
        copy.transferred.filter((item) => item instanceof MessagePort),
      );
  }

  start() {
    const end = openEnd(this);
    if (end) delivery.start(end);
  }

  close(callback) {
    if (typeof callback === 'function') this.addEventListener('close', () => callback(), { once: true });
    close(this);
  }

  [hooks.listenersChanged](type) {
    const end = openEnd(this);
    if (end && type === 'message') delivery.listening(end, listenersOf(this, type).length > 0);
  }

  [TRANSFER]() {
    const end = openEnd(this);
    const moved = new MessagePort(INTERNAL);
    if (!end) return moved;
    delivery.moved(end);
    ends.delete(this);
    ends.set(moved, Object.assign(end, { port: moved }));
    return moved;
  }
}

/** @param {any} given a list, `{ transfer }`, or nothing */
function transferList(given) {
  const isList = (value) => Object(value) === value && Symbol.iterator in value;
  if (isList(given)) return [...given];
  if (given == null || (Object(given) === given && given.transfer === undefined)) return [];
  if (isList(given.transfer)) return [...given.transfer];
  throw failure(TypeError, {
    code: 'ERR_INVALID_ARG_TYPE',
    node: `Optional ${Object(given) === given ? 'options.transfer' : 'transferList'} argument must be an iterable`,
    browser: `${failedTo('MessagePort', 'postMessage')} Overload resolution failed.`,
  });
}

class MessageChannel {
  constructor() {
    this.port1 = new MessagePort(INTERNAL);
    this.port2 = new MessagePort(INTERNAL);
    const [first, second] = [open(this.port1), open(this.port2)];
    [first.peer, second.peer] = [second, first];
  }
}

/** @type {Set<BroadcastChannel>} */
const broadcasters = new Set();

class BroadcastChannel extends EventTarget {
  #name;

  /** @param {string} name */
  constructor(name) {
    super();
    this.#name = `${name}`;
    broadcasters.add(this);
    const end = open(this);
    delivery.listening(end, true);
    delivery.start(end);
  }

  get name() {
    return this.#name;
  }

  /** @param {unknown} value */
  postMessage(value) {
    const caller = failedTo('BroadcastChannel', 'postMessage');
    if (!broadcasters.has(this)) {
      const { DOMException } = require('../dom_exception/index.js');
      throw new DOMException(
        isBrowser ? `${caller} Channel is closed` : 'BroadcastChannel is closed.',
        'InvalidStateError',
      );
    }
    const sent = clone(value, [], caller).value;
    for (const other of broadcasters) {
      if (other !== this && other.name === this.name) send(ends.get(other), clone(sent, [], caller).value, []);
    }
  }

  close() {
    broadcasters.delete(this);
    close(this);
  }
}

for (const Class of [MessagePort, BroadcastChannel]) {
  defineHandlers(Class.prototype, ['message', 'messageerror']);
  delivery.extend?.(Class.prototype);
  defineInterface(Class);
}

function open(port) {
  /** @type {End} */
  const end = { port, messages: new Set() };
  ends.set(port, end);
  delivery.opened(end);
  return end;
}

function openEnd(port) {
  const end = ends.get(port);
  return end?.isClosed ? undefined : end;
}

function close(port) {
  const end = openEnd(port);
  if (!end) return;
  end.isClosed = true;
  delivery.close(end);
}

function send(end, value, ports) {
  if (end.isClosed) return;
  end.messages.add({ value, ports });
  delivery.arrived(end);
}

/** @param {End} end */
function takeOldest({ messages }) {
  const [oldest] = messages;
  messages.delete(oldest);
  return oldest;
}

/** @param {End} end */
function deliverOldest(end) {
  const message = end.isStarted && takeOldest(end);
  if (message) fire(end.port, messageEvent({ data: message.value, ports: message.ports }));
}

module.exports = { BroadcastChannel, MessageChannel, MessagePort, receiveMessageOnPort: delivery.receiveNow };
