'use strict';

const { backgroundTimer, runtime } = require('host:core');
const { DOMException } = require('../dom_exception/index.js');
const { EventTarget, defineHandlers, fire, hooks } = require('../events/index.js');
const {
  INTERNAL,
  defineInterface,
  failedTo,
  failure,
  isBrowser,
  refuseConstruction,
} = require('../globals/platform.js');

/**
 * @typedef {object} SignalState
 * @property {boolean} aborted
 * @property {any} reason
 * @property {Set<() => void>} actions what the platform does before the event is fired
 * @property {Set<AbortSignal>} followers the signals that `any` made of this one
 * @property {AbortSignal[]} [sources] the signals that `any` made this one of
 */

/** @type {WeakMap<object, SignalState>} */
const states = new WeakMap();

const stateOf = (signal) => /** @type {SignalState} */ (states.get(signal));

class AbortSignal extends EventTarget {
  /** @param {symbol} [key] `INTERNAL` */
  constructor(key = undefined) {
    refuseConstruction(key, 'AbortSignal');
    super();
    states.set(this, { aborted: false, reason: undefined, actions: new Set(), followers: new Set() });
  }

  static abort(reason = undefined) {
    const signal = new AbortSignal(INTERNAL);
    abort(signal, reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    if (!isBrowser)
      require('host:embedder')
        .errors()
        .checkInteger(delay, 'delay', 0, 2 ** 32 - 1);
    if (!(delay >= 0)) {
      throw new TypeError(
        `${failedTo('AbortSignal', 'timeout')} Value is outside the 'unsigned long long' value range.`,
      );
    }
    const signal = new AbortSignal(INTERNAL);
    const message = isBrowser ? 'signal timed out' : 'The operation was aborted due to timeout';
    backgroundTimer(function abortOnTimeout() {
      abort(signal, new DOMException(message, 'TimeoutError'));
    }, delay);
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    const given = [...signals];
    if (!given.every((signal) => states.has(signal))) {
      throw failure(TypeError, {
        code: 'ERR_INVALID_ARG_TYPE',
        node: `signals[${given.findIndex((signal) => !states.has(signal))}] is not of type AbortSignal.`,
        browser: `${failedTo('AbortSignal', 'any')} Failed to convert value to 'AbortSignal'.`,
      });
    }
    const aborted = given.find((signal) => signal.aborted);
    if (aborted) return AbortSignal.abort(aborted.reason);
    const follower = new AbortSignal(INTERNAL);
    const sources = given.flatMap((signal) => stateOf(signal).sources ?? [signal]);
    stateOf(follower).sources = sources;
    for (const source of sources) stateOf(source).followers.add(follower);
    return follower;
  }

  get aborted() {
    return stateOf(this).aborted;
  }

  get reason() {
    return stateOf(this).reason;
  }

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }

  /** In Node 24, what `any` made takes its turn among the followers when it gets a listener. */
  [hooks.listenersChanged](_type, count) {
    if (runtime !== 'node' || count !== 1) return;
    for (const source of stateOf(this).sources ?? []) {
      stateOf(source).followers.delete(this);
      stateOf(source).followers.add(this);
    }
  }
}

defineHandlers(AbortSignal.prototype, ['abort']);
defineInterface(AbortSignal, ['aborted']);

class AbortController {
  #signal = new AbortSignal(INTERNAL);

  get signal() {
    return this.#signal;
  }

  abort(reason = undefined) {
    abort(this.signal, reason);
  }
}

defineInterface(AbortController, ['signal']);

/**
 * Marks the signal and all that follow it, and only then tells anyone.
 * @param {AbortSignal} signal
 * @param {unknown} [reason]
 */
function abort(signal, reason) {
  if (signal.aborted) return;
  const message = isBrowser ? 'signal is aborted without reason' : 'This operation was aborted';
  const outcome = { aborted: true, reason: reason === undefined ? new DOMException(message, 'AbortError') : reason };
  const signals = [signal, ...stateOf(signal).followers].filter((each) => !each.aborted);
  for (const each of signals) Object.assign(stateOf(each), outcome);
  for (const each of signals) {
    const { actions } = stateOf(each);
    for (const action of actions) action();
    actions.clear();
    fire(each, 'abort');
  }
}

/**
 * Runs `action` when the signal aborts, ahead of every listener.
 * @param {AbortSignal} signal
 * @param {() => void} action
 * @returns {() => void} a function that withdraws it
 */
function whenAborted(signal, action) {
  const { actions } = stateOf(signal);
  actions.add(action);
  return () => void actions.delete(action);
}

module.exports = { AbortController, AbortSignal, abort, whenAborted };
