'use strict';

const { context, setContext } = require('host:core');
const { closeHandle, hold, inPoll, newHandle, place, release } = require('host:io');

/** Something of libuv's, such as a socket. It keeps the loop alive while it is active and ref'd. */
class Handle {
  number = newHandle();
  #what;
  #isRef = true;
  #isActive = false;
  /** @type {number | undefined} */
  #held;
  #context = context();
  #place = place();

  /** @param {string} what as the user knows it */
  constructor(what) {
    this.#what = what;
  }

  get isRef() {
    return this.#isRef;
  }

  set isRef(isRef) {
    this.#isRef = isRef;
    this.#update();
  }

  get isActive() {
    return this.#isActive;
  }

  set isActive(isActive) {
    this.#isActive = isActive;
    this.#update();
  }

  /** libuv needs one more turn for that, though no callback comes of it. */
  close() {
    if (this.#isActive) closeHandle();
    this.isActive = false;
  }

  /** From now on its events belong to the code that is running. */
  adopt() {
    this.#context = context();
  }

  /** Its events see the `AsyncLocalStorage` of the code that made it, not that of their sender. */
  enter() {
    setContext(this.#context);
  }

  /**
   * Queues an event of its own for the next poll. It is shown at the line that made the handle.
   * @param {string} api
   * @param {string} name
   * @param {() => void} callback
   */
  inPoll(api, name, callback) {
    return inPoll(api, name, { socket: this.number, place: this.#place }, () => {
      this.enter();
      callback();
    });
  }

  #update() {
    if (this.#isRef && this.#isActive) return void (this.#held ??= hold(this.#what));
    if (this.#held !== undefined) release(this.#held);
    this.#held = undefined;
  }
}

module.exports = { Handle };
