'use strict';
// Events as promises: `events.once` and `events.on`.

const { runtime } = require('host:core');
const { Queue } = require('../../web/streams/queue.js');
const {
  AbortError,
  checkInteger,
  checkOptions,
  checkSignal,
  checkType,
  invalidArgType,
} = require('../errors/index.js');

const resultOf = (value, done) => (runtime === 'node26' ? { done, value } : { value, done });

/** Listeners on emitters and event targets, to be removed together. */
class Subscriptions {
  /** @type {(() => void)[]} */
  #removals = [];

  add(source, type, listener) {
    if (typeof source?.on === 'function') {
      source.on(type, listener);
      this.#removals.push(() => source.removeListener(type, listener));
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(type, listener);
      this.#removals.push(() => source.removeEventListener(type, listener));
    } else {
      throw invalidArgType('emitter', 'an instance of EventEmitter', source);
    }
  }

  /** Listens to `type`, and hands `fail` what would end the wait for it. */
  watch(source, type, signal, listener, fail) {
    this.add(source, type, listener);
    if (type !== 'error' && typeof source.on === 'function') this.add(source, 'error', fail);
    if (signal) this.#removals.push(addAbortListener(signal, () => fail(new AbortError(signal)))[Symbol.dispose]);
  }

  clear() {
    for (const remove of this.#removals.splice(0)) remove();
  }
}

/**
 * It is async and returns a promise, as Node's does, which costs the caller two more ticks.
 * @param {any} source
 * @param {string | symbol} type
 * @param {{ signal?: any }} [options]
 */
async function once(source, type, options = {}) {
  checkOptions(options);
  const { signal } = options;
  if (signal?.aborted) throw new AbortError(signal);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions();
    const finish = (settle, value) => {
      subscriptions.clear();
      settle(value);
    };
    const resolver = (...args) => finish(resolve, args);
    if (typeof source?.on !== 'function') require('../../web/events/index.js').unstoppable.add(resolver);
    subscriptions.watch(source, type, signal, resolver, (error) => finish(reject, error));
  });
}

/**
 * @param {any} source
 * @param {string | symbol} type
 * @param {{ signal?: any, close?: string[], highWaterMark?: number, lowWaterMark?: number }} [options]
 * @param {(args: unknown[]) => unknown} [pick] makes a value of an event's arguments
 * @returns {any}
 */
function on(source, type, options = {}, pick = (args) => args) {
  checkOptions(options);
  const { signal, close = [], highWaterMark = Number.MAX_SAFE_INTEGER, lowWaterMark = 1 } = options;
  if (signal?.aborted) throw new AbortError(signal);
  checkInteger(highWaterMark, 'options.highWaterMark', 1);
  checkInteger(lowWaterMark, 'options.lowWaterMark', 1);
  const subscriptions = new Subscriptions();
  const unread = new Queue();
  /** @type {PromiseWithResolvers<unknown>[]} */
  const readers = [];
  const end = resultOf(undefined, true);
  let isOver = false;
  let isPaused = false;
  let failure;

  function stop() {
    subscriptions.clear();
    isOver = true;
    for (const reader of readers.splice(0)) reader.resolve(end);
    return Promise.resolve(end);
  }

  function fail(error) {
    const reader = readers.shift();
    if (reader) reader.reject(error);
    else failure = error;
    stop();
  }

  function deliver(...args) {
    const result = resultOf(pick(args), false);
    const reader = readers.shift();
    if (reader) return reader.resolve(result);
    if (unread.length >= highWaterMark && !isPaused) {
      isPaused = true;
      source.pause();
    }
    unread.push(result);
  }

  function takeUnread() {
    const result = unread.shift();
    if (isPaused && unread.length < lowWaterMark) {
      isPaused = false;
      source.resume();
    }
    return result;
  }

  subscriptions.watch(source, type, signal, deliver, fail);
  for (const closing of close) subscriptions.add(source, closing, stop);
  return {
    __proto__: require('../../web/streams/async-iterator.js'),
    next() {
      if (unread.length > 0) return Promise.resolve(takeUnread());
      if (failure) {
        const rejected = Promise.reject(failure);
        failure = undefined;
        return rejected;
      }
      if (isOver) return stop();
      const reader = Promise.withResolvers();
      readers.push(reader);
      return reader.promise;
    },
    return: stop,
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'an instance of Error', error);
      fail(error);
    },
  };
}

/** Calls `listener` when the signal aborts, or in a microtask if it already has. */
function addAbortListener(signal, listener) {
  checkSignal(signal, 'signal');
  checkType(listener, 'listener', 'function');
  require('../../web/events/index.js').unstoppable.add(listener);
  if (signal.aborted) globalThis.queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { once: true });
  return { [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

module.exports = { Subscriptions, addAbortListener, on, once };
