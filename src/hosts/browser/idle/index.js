'use strict';
// What an idle callback is given.

const { now } = require('host:core');
const { defineInterface } = require('../../web/globals/platform.js');
const { inherit } = require('../scheduler/priority.js');

class IdleDeadline {
  #end;
  #didTimeout;

  /**
   * @param {number} end
   * @param {boolean} didTimeout
   */
  constructor(end, didTimeout) {
    this.#end = end;
    this.#didTimeout = didTimeout;
  }

  get didTimeout() {
    return this.#didTimeout;
  }

  timeRemaining() {
    return Math.max(0, Math.floor((this.#end - now()) * 10) / 10);
  }
}

defineInterface(IdleDeadline);

/** A `scheduler.yield()` in an idle callback goes on in the background. */
const IDLE = { priority: 'background' };

/**
 * @param {number} end
 * @param {boolean} didTimeout
 */
function enterIdleCallback(end, didTimeout) {
  inherit(IDLE);
  return new IdleDeadline(end, didTimeout);
}

module.exports = { IdleDeadline, enterIdleCallback };
