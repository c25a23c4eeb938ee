'use strict';
// The functions that a fake clock puts in the place of the real ones.

const { EngineDate } = require('host:core');
const real = require('host:originals');
const { REAL } = require('../../process/next-tick.js');
const { replace } = require('../mocks/properties.js');

/** @typedef {import('./clock.js').FakeClock} FakeClock */

const LONGEST_DELAY = 2 ** 31 - 1;
/** Far from the numbers of real timers. */
const FIRST_ID = 1e12;
const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

/** @type {Timeout[]} Those that have been turned into numbers. */
const numbered = [];

class Timeout {
  #clock;
  #timer;
  #delay;
  #isRef = true;
  #id;

  /** @param {FakeClock} clock */
  constructor(clock, api, callback, values, delay) {
    if (typeof callback !== 'function') throw new TypeError(`Callback must be a function. Received ${callback}`);
    this.#clock = clock;
    this.#delay = delay > LONGEST_DELAY ? 1 : Math.max(0, parseInt(delay, 10) || 0);
    const period = api === 'setInterval' ? this.#delay || 1 : undefined;
    this.#timer = clock.add(api, callback, values, this.#wait, period);
  }

  /** A timer that sets itself again at once must not keep the clock from moving. */
  get #wait() {
    return this.#delay || (this.#clock.isAdvancing ? 1 : 0);
  }

  ref() {
    this.#isRef = true;
    return this;
  }

  unref() {
    this.#isRef = false;
    return this;
  }

  hasRef() {
    return this.#isRef;
  }

  refresh() {
    this.#clock.restart(this.#timer, this.#wait);
    return this;
  }

  close() {
    this.#clock.cancel(this.#timer);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    return (this.#id ??= FIRST_ID + numbered.push(this) - 1);
  }
}

const clearer = (clearReal) => (timer) => {
  const fake = typeof timer === 'object' ? timer : numbered[timer - FIRST_ID];
  if (fake instanceof Timeout) fake.close();
  else clearReal?.(timer);
};

/** @param {() => number} now */
function fakeDate(now) {
  function Date(...parts) {
    if (!new.target) return new EngineDate(now()).toString();
    return Reflect.construct(EngineDate, parts.length > 0 ? parts : [now()], new.target);
  }
  return Object.assign(Date, { now, parse: EngineDate.parse, UTC: EngineDate.UTC, prototype: EngineDate.prototype });
}

/** @param {FakeClock} clock */
function fakeHrtime(clock) {
  const nanoseconds = () => Math.round(clock.now * 1e6);
  const hrtime = ([seconds, nanos] = [0, 0]) => {
    const since = nanoseconds() - seconds * 1e9 - nanos;
    return [Math.floor(since / 1e9), since % 1e9];
  };
  return Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) });
}

/**
 * The global timer functions, on `clock`.
 * @param {FakeClock} clock
 * @param {boolean} clearsRealTimers
 */
function timerFunctions(clock, clearsRealTimers) {
  const setTimeout = (callback, delay, ...values) => new Timeout(clock, 'setTimeout', callback, values, delay);
  const setInterval = (callback, delay, ...values) => new Timeout(clock, 'setInterval', callback, values, delay);
  const setImmediate = (callback, ...values) => new Timeout(clock, 'setImmediate', callback, values, 0);
  setTimeout[PROMISIFIED] = (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value));
  setImmediate[PROMISIFIED] = (value) => new Promise((resolve) => setImmediate(resolve, value));
  const clearers = ['clearTimeout', 'clearInterval', 'clearImmediate'].map((name) => [
    name,
    clearer(clearsRealTimers ? real[name] : undefined),
  ]);
  return { setTimeout, setInterval, setImmediate, ...Object.fromEntries(clearers) };
}

/**
 * By the name that jest and vitest know it by: how to fake each thing, which gives what undoes that.
 * @param {FakeClock} clock
 * @returns {Record<string, () => () => void>}
 */
function fakers(clock) {
  const { performance, process } = /** @type {any} */ (globalThis);
  const ticker =
    (api) =>
    (callback, ...values) =>
      clock.addTick(api, callback, values);
  const globals = {
    ...timerFunctions(clock, true),
    queueMicrotask: ticker('queueMicrotask'),
    Date: fakeDate(() => clock.date),
  };
  return {
    ...Object.fromEntries(Object.entries(globals).map(([name, fake]) => [name, () => replace(globalThis, name, fake)])),
    hrtime: () => replace(process, 'hrtime', fakeHrtime(clock)),
    nextTick: () => replace(process, 'nextTick', Object.assign(ticker('nextTick'), { [REAL]: process.nextTick })),
    performance: () => replace(performance, 'now', () => clock.now),
  };
}

module.exports = { fakeDate, fakers, timerFunctions };
