'use strict';
// `WritableStream`.

const { defineInterface, showAs } = require('../globals/platform.js');
const { WriteSide } = require('./write-side.js');
const { attempt, attemptOften, invalidState } = require('./shared.js');

/** @type {WeakMap<object, WriteSide>} */
const writeSides = new WeakMap();

const writeSideOf = (owner) => /** @type {WriteSide} */ (writeSides.get(owner));
const locked = (method, inBrowser) => invalidState('WritableStream is locked', inBrowser, 'WritableStream', method);
const released = (node) => invalidState(node, 'This writable stream writer has been released');

class WritableStreamDefaultController {
  #aborter = new (require('../abort/index.js').AbortController)();
  #stream;

  static {
    showAs(WritableStreamDefaultController, (controller) => ({ stream: controller.#stream }));
  }

  constructor(stream) {
    this.#stream = stream;
    writeSideOf(stream).onAbort = (reason) => this.#aborter.abort(reason);
  }

  get signal() {
    return this.#aborter.signal;
  }

  error(error) {
    writeSideOf(this.#stream).fail(error);
  }
}

class WritableStreamDefaultWriter {
  /** @type {WriteSide | undefined} */
  #writeSide;
  #lock;

  constructor(stream) {
    if (stream.locked) throw locked('getWriter', 'Cannot create writer when WritableStream is locked');
    this.#writeSide = writeSideOf(stream);
    this.#lock = this.#writeSide.acquire();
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
    return this.#writeSide?.close() ?? attempt(() => this.#attached());
  }

  abort(reason) {
    return this.#writeSide?.abort(reason) ?? attempt(() => this.#attached());
  }

  releaseLock() {
    if (!this.#writeSide) return;
    const error = released('Writer has been released');
    this.#lock = { ready: this.#lock.ready.reject(error), closed: this.#lock.closed.reject(error) };
    this.#writeSide = this.#writeSide.lock = this.#writeSide.onRoom = undefined;
  }

  #attached() {
    if (this.#writeSide) return this.#writeSide;
    throw released('Writer is not bound to a WritableStream');
  }
}

class WritableStream {
  /** @param {any} sink */
  constructor(sink = {}, strategy = {}) {
    if (sink instanceof WriteSide) {
      writeSides.set(this, sink);
      return;
    }
    const write = (chunk) => attemptOften(() => sink.write?.(chunk, controller));
    const close = () => attempt(() => sink.close?.());
    const writeSide = new WriteSide({ write, close, abort: (reason) => attempt(() => sink.abort?.(reason)) }, strategy);
    writeSides.set(this, writeSide);
    const controller = new WritableStreamDefaultController(this);
    writeSide.start(sink.start?.(controller));
  }

  get locked() {
    return Boolean(writeSideOf(this).lock);
  }

  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }

  close() {
    return this.locked ? Promise.reject(locked('close', 'Cannot close a locked stream')) : writeSideOf(this).close();
  }

  abort(reason) {
    return this.locked
      ? Promise.reject(locked('abort', 'Cannot abort a locked stream'))
      : writeSideOf(this).abort(reason);
  }
}

for (const Class of [WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter])
  defineInterface(Class);
showAs(WritableStream, (stream) => ({ locked: stream.locked, state: writeSideOf(stream).state }));

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter, writeSideOf };
