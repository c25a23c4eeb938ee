'use strict';
// What a task hands down to its microtasks, for `scheduler.yield()` to inherit.

const { context, setContext } = require('host:core');

/**
 * @typedef {object} Scheduling
 * @property {string} [priority] if it is fixed; else the signal's counts
 * @property {any} [signal]
 */

/** By the number that the tracer carries from a job to those it registers. @type {Scheduling[]} */
const known = [{}];

/** @param {Scheduling} scheduling */
function inherit(scheduling) {
  setContext(known.push(scheduling) - 1);
}

const inherited = () => known[context()];

module.exports = { inherit, inherited };
