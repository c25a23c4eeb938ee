'use strict';
// What the web's streams share. Each runtime follows the standard, and spends its own microtasks.

const { runtime } = require('host:core');
const { failedTo, failure } = require('../globals/platform.js');

/**
 * A step that ends later. One of our own may call back with no microtask in between.
 * @typedef {{ then(done: (value?: any) => unknown, fail: (error: unknown) => unknown): unknown }} Later
 */

/** Calls the program. If it gives a promise, adopting that costs two more microtasks. */
const attempt = async (work) => work();

/** The same for what is called with each chunk, where only Node 24 pays those two. */
function attemptOften(work) {
  if (runtime === 'node') return attempt(work);
  try {
    return Promise.resolve(work());
  } catch (error) {
    return Promise.reject(error);
  }
}

const inMicrotask = (work) => void Promise.resolve().then(work);

/** A promise that nobody need listen to, and that knows whether it has settled. */
class Latch {
  isPending = true;
  #deferred = Promise.withResolvers();
  promise = this.#deferred.promise;

  resolve() {
    this.isPending = false;
    this.#deferred.resolve(undefined);
    return this;
  }

  /** One that has settled already gives a new one in its place. @returns {Latch} */
  reject(error) {
    if (!this.isPending) return new Latch().reject(error);
    this.isPending = false;
    this.promise.catch(function ignoreUnreadError() {});
    this.#deferred.reject(error);
    return this;
  }
}

/**
 * @param {string} node
 * @param {string} browser
 * @param {string} [owner] with `method`, the call that Chromium names first
 * @param {string} [method]
 */
function invalidState(node, browser, owner, method) {
  const opening = owner ? `${failedTo(owner, method)} ` : '';
  return failure(TypeError, { code: 'ERR_INVALID_STATE', node: `Invalid state: ${node}`, browser: opening + browser });
}

module.exports = { Latch, attempt, attemptOften, inMicrotask, invalidState };
