'use strict';
// `WritableStream`.

const { defineInterface, showAs } = require('../platform.js');
const { WriteSide } = require('./write-side.js');
const { attempt, attemptOften, invalidState } = require('./shared.js');

/** @type {WeakMap<object, WriteSide>} */
const drains = new WeakMap();

const drainOf = (owner) => /** @type {WriteSide} */ (drains.get(owner));
const locked = (method, inBrowser) => invalidState('WritableStream is locked', inBrowser, 'WritableStream', method);
const released = (node) => invalidState(node, 'This writable stream writer has been released');

class WritableStreamDefaultController {
  #aborter = new (require('../abort.js').AbortController)();
  #stream;

  static {
    showAs(WritableStreamDefaultController, (controller) => ({ stream: controller.#stream }));
  }

  constructor(stream) {
    this.#stream = stream;
    drainOf(stream).onAbort = (reason) => this.#aborter.abort(reason);
  }

  get signal() {
    return this.#aborter.signal;
  }

  error(error) {
    drainOf(this.#stream).fail(error);
  }
}

class WritableStreamDefaultWriter {
  /** @type {WriteSide | undefined} */
  #drain;
  #lock;

  constructor(stream) {
    if (stream.locked) throw locked('getWriter', 'Cannot create writer when WritableStream is locked');
    this.#drain = drainOf(stream);
    this.#lock = this.#drain.acquire();
  }

  get closed() {
    return this.#lock.closed.promise;
  }

  get ready() {
    return this.#lock.ready.promise;
  }

  get desiredSize() {
    return this.#attached().desiredSize;
  }

  write(chunk) {
    return new Promise((resolve, reject) => this.#attached().write(chunk, { resolve, reject }));
  }

  close() {
    return this.#drain?.close() ?? attempt(() => this.#attached());
  }

  abort(reason) {
    return this.#drain?.abort(reason) ?? attempt(() => this.#attached());
  }

  releaseLock() {
    if (!this.#drain) return;
    const error = released('Writer has been released');
    this.#lock = { ready: this.#lock.ready.reject(error), closed: this.#lock.closed.reject(error) };
    this.#drain = this.#drain.lock = this.#drain.onRoom = undefined;
  }

  #attached() {
    if (this.#drain) return this.#drain;
    throw released('Writer is not bound to a WritableStream');
  }
}

class WritableStream {
  /** @param {any} sink */
  constructor(sink = {}, strategy = {}) {
    if (sink instanceof WriteSide) {
      drains.set(this, sink);
      return;
    }
    const write = (chunk) => attemptOften(() => sink.write?.(chunk, controller));
    const close = () => attempt(() => sink.close?.());
    const drain = new WriteSide({ write, close, abort: (reason) => attempt(() => sink.abort?.(reason)) }, strategy);
    drains.set(this, drain);
    const controller = new WritableStreamDefaultController(this);
    drain.start(sink.start?.(controller));
  }

  get locked() {
    return Boolean(drainOf(this).lock);
  }

  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }

  close() {
    return this.locked ? Promise.reject(locked('close', 'Cannot close a locked stream')) : drainOf(this).close();
  }

  abort(reason) {
    return this.locked ? Promise.reject(locked('abort', 'Cannot abort a locked stream')) : drainOf(this).abort(reason);
  }
}

for (const Class of [WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter])
  defineInterface(Class);
showAs(WritableStream, (stream) => ({ locked: stream.locked, state: drainOf(stream).state }));

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter, drainOf };
