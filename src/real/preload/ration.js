'use strict';

const { now } = require('./log.js');

const { max } = Math;

/** A stock that refills with time, so that costly work takes only a share of it. */
class Ration {
  /** When the stock is, or was, nothing. So asking for it, as each event does, changes no state. */
  #emptyAt;
  #most;
  #ample;
  #microsEach;

  /** @param {{ atFirst: number, most: number, microsEach: number }} terms */
  constructor({ atFirst, most, microsEach }) {
    this.#emptyAt = -atFirst * microsEach;
    this.#most = most;
    this.#ample = atFirst / 2;
    this.#microsEach = microsEach;
  }

  isLeft() {
    return now() - this.#emptyAt >= this.#microsEach;
  }

  isAmple() {
    return now() - this.#emptyAt >= this.#ample * this.#microsEach;
  }

  /** @param {number} amount It may be more than is left. */
  spend(amount) {
    const fullAt = now() - this.#most * this.#microsEach;
    this.#emptyAt = max(this.#emptyAt, fullAt) + amount * this.#microsEach;
  }
}

module.exports = { Ration };
