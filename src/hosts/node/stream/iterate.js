'use strict';
// `for await` over a readable stream.

const { runtime } = require('host:core');
const errors = require('./errors.js');
const { finished } = require('./finished.js');
const { destroyStream, lifeOf } = require('./life.js');

/** Node 24's iterator is an async generator. The others are written by hand, and take fewer ticks. */
function iterate(stream, options) {
  return runtime === 'node' ? generate(stream, options) : byHand(stream, options);
}

class Reader {
  /** @type {any} undefined while the stream runs, null once it has ended well */
  outcome;
  /** @type {Function | undefined} */
  #wake;

  #wakeUp = () => {
    this.#wake?.();
    this.#wake = undefined;
  };

  constructor(stream, options) {
    this.stream = stream;
    this.destroysOnReturn = options?.destroyOnReturn !== false;
    stream.on('readable', this.#wakeUp);
    this.stopWatching = finished(stream, { writable: false }, (error) => {
      this.outcome = error ? errors.both(this.outcome, error) : null;
      this.#wakeUp();
    });
  }

  /** The next chunk, or null if there is none now. Throws the stream's error after the last. */
  take() {
    const chunk = this.stream.destroyed ? null : this.stream.read();
    if (chunk === null && this.outcome) throw this.outcome;
    return chunk;
  }

  /** Resolves when there may be more to take. */
  news() {
    return new Promise((resolve) => this.onNews(resolve));
  }

  onNews(callback) {
    this.#wake = callback;
  }

  /** @param {unknown} [error] what stopped the loop */
  close(error) {
    if (error) this.outcome = errors.both(this.outcome, error);
    const mayDestroy = this.outcome === undefined || lifeOf(this.stream)?.autoDestroy;
    if (mayDestroy && (this.outcome || this.destroysOnReturn)) return destroyStream(this.stream);
    this.stream.removeListener('readable', this.#wakeUp);
    this.stopWatching();
  }
}

async function* generate(stream, options) {
  const reader = new Reader(stream, options);
  let failure;
  try {
    for (;;) {
      const chunk = reader.take();
      if (chunk !== null) yield chunk;
      else if (reader.outcome === null) return;
      else await reader.news();
    }
  } catch (error) {
    failure = error;
    throw error;
  } finally {
    reader.close(failure);
  }
}

function byHand(stream, options) {
  /** @type {Reader | undefined} */
  let reader;
  let isOver = false;
  /** @type {(() => void)[]} the calls that are not answered yet, oldest first */
  const calls = [];

  function close(error) {
    if (!isOver) reader?.close(error);
    isOver = true;
  }

  /** Runs `work` once the calls before it are answered. */
  function inTurn(work) {
    return new Promise((resolve, reject) => {
      const thenNext = (settle) => (value) => {
        settle(value);
        calls.shift();
        calls[0]?.();
      };
      calls.push(() => work(thenNext(resolve), thenNext(reject)));
      if (calls.length === 1) calls[0]();
    });
  }

  function pull(resolve, reject) {
    if (isOver) return resolve({ done: true, value: undefined });
    reader ??= new Reader(stream, options);
    const fail = (error) => {
      close(error);
      reject(error);
    };
    try {
      const chunk = reader.take();
      const give = (value) => resolve({ done: false, value });
      if (chunk !== null) return typeof chunk?.then === 'function' ? chunk.then(give, fail) : give(chunk);
    } catch (error) {
      return fail(error);
    }
    const readNextChunk = () => pull(resolve, reject);
    if (reader.outcome !== null && runtime === 'node10')
      return reader.onNews(() => require('../process/next-tick.js').nextTick(readNextChunk));
    if (reader.outcome !== null) return reader.news().then(readNextChunk);
    close();
    readNextChunk();
  }

  return {
    __proto__: require('../../web/streams/async-iterator.js'),
    next: () => inTurn(pull),
    return: (value) =>
      inTurn((resolve) => {
        close();
        resolve({ done: true, value });
      }),
    throw: (error) =>
      inTurn((_resolve, reject) => {
        close(error);
        reject(error);
      }),
  };
}

module.exports = { iterate };
