'use strict';

const { context, setContext } = require('host:core');
const { hold, release } = require('host:io');

let made = 0;

/** Something of libuv's, such as a socket. It keeps the loop alive while it is active and ref'd. */
class Handle {
  number = ++made;
  #what;
  #isRef = true;
  #isActive = false;
  /** @type {number | undefined} */
  #held;
  #context = context();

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

  /** Its events see the `AsyncLocalStorage` of the code that made it, not that of their sender. */
  enter() {
    setContext(this.#context);
  }

  #update() {
    if (this.#isRef && this.#isActive) return void (this.#held ??= hold(this.#what));
    if (this.#held !== undefined) release(this.#held);
    this.#held = undefined;
  }
}

module.exports = { Handle };
