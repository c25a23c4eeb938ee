'use strict';

const { min } = Math;

/** A stock that refills with time, so that costly work takes only a share of it. */
class Ration {
  #stock;
  #most;
  #ample;
  #microsEach;
  #refilled = 0;

  /** @param {{ atFirst: number, most: number, microsEach: number }} terms */
  constructor({ atFirst, most, microsEach }) {
    this.#stock = atFirst;
    this.#most = most;
    this.#ample = atFirst / 2;
    this.#microsEach = microsEach;
  }

  /** @param {number} now In microseconds. */
  isLeft(now) {
    this.#stock = min(this.#most, this.#stock + (now - this.#refilled) / this.#microsEach);
    this.#refilled = now;
    return this.#stock >= 1;
  }

  isAmple() {
    return this.#stock >= this.#ample;
  }

  /** @param {number} amount It may be more than is left. */
  spend(amount) {
    this.#stock -= amount;
  }
}

module.exports = { Ration };
