'use strict';

const { cancel, post } = require('host:browser');
const { now } = require('host:core');
const { Request, networkResponse, takeBytes } = require('../../web/fetch/index.js');
const { failedTo } = require('../../web/globals/platform.js');
const { label, respond } = require('./server.js');

/** A body comes a moment behind its head, so a zero timer beats the reading of a fresh one. */
const BODY_MS = 0.2;

/** @param {Record<string, any>} [init] */
function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    const request = requestFor(input, init);
    const given = init?.signal ?? (input instanceof Request ? input.signal : undefined);
    // A request has a signal of its own, which aborts after the listeners of the given one have run.
    const signal = given && require('../../web/abort/index.js').AbortSignal.any([given]);
    signal?.throwIfAborted();
    takeBytes(request);
    const url = request.url.replace(/#.*/, '');
    const { delay, status, statusText, type, bytes } = respond(url);
    unlessAborted({ api: label('fetch', url), delay }, signal, reject, () => {
      if (!status) return reject(new TypeError('Failed to fetch'));
      const complete = now() + BODY_MS;
      const source = (done, fail) => {
        const body = request.method === 'HEAD' ? new Uint8Array() : bytes;
        unlessAborted({ api: label('body of', url), delay: Math.max(0, complete - now()) }, signal, fail, () =>
          done(body),
        );
      };
      resolve(networkResponse({ url, status, statusText, headers: { 'content-type': type } }, source));
    });
  });
}

/** Its errors are worded as those of `fetch`. */
function requestFor(input, init) {
  try {
    return new Request(input, init);
  } catch (error) {
    if (error instanceof TypeError)
      error.message = error.message.replace(failedTo('Request'), failedTo('Window', 'fetch'));
    throw error;
  }
}

/**
 * @param {{ api: string, delay: number }} task
 * @param {any} signal
 * @param {(reason: unknown) => void} fail
 * @param {() => void} steps
 */
function unlessAborted(task, signal, fail, steps) {
  if (signal?.aborted) return fail(signal.reason);
  const id = post({ kind: 'Network', ...task }, () => {
    withdraw?.();
    steps();
  });
  const withdraw =
    signal &&
    require('../../web/abort/index.js').whenAborted(signal, () => {
      cancel(id);
      fail(signal.reason);
    });
}

module.exports = { fetch };
