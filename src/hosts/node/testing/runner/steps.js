'use strict';
// The runner is written as generators, so that it queues no microtask but those that it asks for.
// A generator hands over either a number of microtasks to let pass, or something to wait for.

const { context, setContext } = require('host:core');
const { hasCompany, queueStep } = require('host:testing');

/**
 * @typedef {((resume: (result?: any) => void) => void) & { place?: number }} Wait
 * @typedef {Generator<number | Wait, any, any>} Steps
 */

/**
 * Once no other microtask is queued, nobody could tell the rest of them, so they are left out.
 * @param {number} count
 * @param {() => void} next
 * @param {number} [place]
 */
function afterMicrotasks(count, next, place) {
  if (count <= 0) return next();
  queueStep(() => afterMicrotasks(hasCompany() ? count - 1 : 0, next, place), place);
}

/**
 * @param {Steps} steps
 * @param {() => void} [done]
 */
function start(steps, done = () => {}) {
  const ownContext = context();
  function resume(result) {
    const outer = context();
    setContext(ownContext);
    let owed = 0;
    let step = steps.next(result);
    for (; typeof step.value === 'number' && !step.done; step = steps.next()) owed += step.value;
    const wait = step.done ? undefined : /** @type {Wait} */ (step.value);
    afterMicrotasks(owed, wait ? () => wait(resume) : done, wait?.place);
    setContext(outer);
  }
  resume();
}

/** @type {Wait} Lets the microtasks that have been asked for pass now. */
const catchUp = (resume) => resume();

/** Runs generators side by side, up to a limit. The others wait their turn. */
class Slots {
  #limit;
  #busy = 0;
  /** @type {{ steps: Steps, done?: () => void }[]} */
  #waiting = [];
  #taken = 0;
  hasBeenIdle = false;
  /** @type {(() => void)[]} */
  #watchers = [];

  constructor(limit = Infinity) {
    this.#limit = limit;
  }

  get isBusy() {
    return this.#busy > 0;
  }

  /**
   * @param {Steps} steps
   * @param {() => void} [done]
   */
  add(steps, done) {
    this.#waiting.push({ steps, done });
    this.#fill();
  }

  /** @type {Wait} */
  whenIdle = (resume) => void (this.isBusy ? this.#watchers.push(resume) : resume());

  #fill() {
    while (this.#busy < this.#limit && this.#taken < this.#waiting.length) {
      const { steps, done } = this.#waiting[this.#taken++];
      this.#busy++;
      start(steps, () => {
        this.#busy--;
        this.#fill();
        this.hasBeenIdle ||= !this.isBusy;
        done?.();
        if (!this.isBusy) for (const resume of this.#watchers.splice(0)) resume();
      });
    }
  }
}

module.exports = { Slots, afterMicrotasks, catchUp, start };
