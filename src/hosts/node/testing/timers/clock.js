'use strict';
// A fake clock. It stands still until the test advances it, and then calls its timers directly.

const { setImmediate } = require('host:originals');
const { cancelFake, queueFake, reportAdvance, reportClock, runFake } = require('host:testing');

/**
 * @typedef {object} Timer
 * @property {string} api
 * @property {Function} callback
 * @property {unknown[]} values
 * @property {number} due
 * @property {number} order settles a tie
 * @property {number} [period]
 * @property {number} [job] while it waits
 *
 * @typedef {Generator<void, void, void>} Advance pauses wherever its async form lets the real loop turn
 */

const rank = (/** @type {Timer} */ timer) => (timer.api === 'setImmediate' ? -1 : 0);
const compare = (/** @type {Timer} */ a, /** @type {Timer} */ b) =>
  a.due - b.due || rank(a) - rank(b) || a.order - b.order;

class FakeClock {
  /** Since it was installed. */
  now = 0;
  isAdvancing = false;
  /** @type {Timer[]} The next to run comes last. */
  #timers = [];
  /** @type {Timer[]} Faked ticks and microtasks, which run ahead of any timer. */
  #ticks = [];
  #made = 0;
  #ran = 0;

  /**
   * @param {object} habits
   * @param {number} habits.epoch the date at which it starts
   * @param {number} [habits.limit] running all timers gives up after this many
   * @param {boolean} [habits.requeuesIntervals] each round loses a tie to the timers that are set already
   */
  constructor({ epoch, limit = Infinity, requeuesIntervals = false }) {
    this.firstEpoch = epoch;
    this.epoch = epoch;
    this.limit = limit;
    this.requeuesIntervals = requeuesIntervals;
    reportClock('installed', 0);
  }

  get date() {
    return this.epoch + Math.floor(this.now);
  }

  get count() {
    return this.#timers.length + this.#ticks.length;
  }

  get lastDue() {
    return this.#timers[0]?.due;
  }

  /** @returns {Timer} */
  add(api, callback, values, delay, period) {
    const timer = { api, callback, values, period, due: 0, order: 0 };
    this.restart(timer, delay);
    return timer;
  }

  /** @param {Timer} timer */
  restart(timer, delay) {
    this.cancel(timer);
    Object.assign(timer, { due: Math.floor(this.now) + delay, order: this.#made++ });
    this.#insert(timer);
  }

  addTick(api, callback, values) {
    this.#ticks.push({ api, callback, values, due: this.now, order: 0, job: queueFake(api, callback, this.now) });
  }

  /** @param {Timer} timer */
  cancel(timer) {
    if (timer.job === undefined) return;
    cancelFake(timer.job);
    timer.job = undefined;
    this.#timers.splice(this.#placeFor(timer), 1);
  }

  reset() {
    this.#dropAll();
    this.now = 0;
    this.epoch = this.firstEpoch;
  }

  remove() {
    reportClock('removed', this.now);
    this.#dropAll();
  }

  /**
   * @param {string} api
   * @param {(clock: FakeClock) => Advance} how
   */
  advance(api, how) {
    const steps = this.#reported(api, how);
    while (!steps.next().done);
  }

  /** The real loop turns before the first timer and after each, so promise callbacks get to run. */
  advanceAsync(api, how) {
    const steps = this.#reported(api, how);
    return new Promise((resolve, reject) => {
      setImmediate(function advanceFakeClock() {
        try {
          if (steps.next().done) resolve(undefined);
          else setImmediate(advanceFakeClock);
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  /** An error waits until the rest have run. @returns {Advance} */
  *by(ms) {
    if (ms < 0) throw new TypeError('Negative ticks are not supported');
    const end = this.now + (Number(ms) || 0);
    const errors = [];
    this.isAdvancing = true;
    this.runTicks();
    while (this.#isDueBy(end)) {
      try {
        this.#runFirst();
      } catch (error) {
        errors.push(error);
      }
      yield;
      this.runTicks();
    }
    this.isAdvancing = false;
    this.now = Math.max(this.now, end);
    if (errors.length > 0) throw errors[0];
  }

  /** @returns {Advance} */
  *toNext() {
    this.runTicks();
    if (this.#timers.length === 0) return;
    this.isAdvancing = true;
    try {
      this.#runFirst();
      this.runTicks();
    } finally {
      this.isAdvancing = false;
    }
    yield;
  }

  /** @returns {Advance} */
  *toEnd() {
    this.runTicks();
    for (let count = 0; this.count > 0; count++) {
      if (count === this.limit) throw new Error(`Aborting after running ${count} timers, assuming an infinite loop!`);
      yield* this.toNext();
    }
  }

  /** As node:test has it: the clock jumps first, so a timer that one of these sets counts from the end. */
  *jump(ms) {
    this.now += ms;
    while (this.#isDueBy(this.now)) yield this.#runFirst();
  }

  runTicks() {
    for (let count = 0; this.#ticks.length > 0; count++) {
      if (count > this.limit)
        throw new Error(`Aborting after running ${this.limit} timers, assuming an infinite loop!`);
      const tick = /** @type {Timer} */ (this.#ticks.shift());
      this.#run(tick, tick.job);
    }
  }

  *#reported(api, how) {
    const [from, ranBefore] = [this.now, this.#ran];
    try {
      yield* how(this);
    } finally {
      reportAdvance(api, from, this.now, this.#ran - ranBefore);
    }
  }

  #isDueBy(time) {
    return (this.#timers.at(-1)?.due ?? Infinity) <= time;
  }

  #runFirst() {
    const timer = /** @type {Timer} */ (this.#timers.pop());
    const { job } = timer;
    timer.job = undefined;
    this.now = Math.max(this.now, timer.due);
    if (timer.period !== undefined) {
      timer.due += timer.period;
      if (this.requeuesIntervals) timer.order = this.#made++;
      this.#insert(timer, job);
    }
    this.#run(timer, job);
  }

  #run({ callback, values }, job) {
    this.#ran++;
    runFake(job, this.now, () => callback(...values));
  }

  /** @param {Timer} timer @param {number} [earlier] */
  #insert(timer, earlier) {
    timer.job = queueFake(timer.api, timer.callback, timer.due, earlier);
    this.#timers.splice(this.#placeFor(timer), 0, timer);
  }

  #placeFor(timer) {
    let [low, high] = [0, this.#timers.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(this.#timers[middle], timer) > 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #dropAll() {
    for (const timer of [...this.#ticks.splice(0), ...this.#timers.splice(0).reverse()]) {
      cancelFake(/** @type {number} */ (timer.job));
      timer.job = undefined;
    }
  }
}

module.exports = { FakeClock };
