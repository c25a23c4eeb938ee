'use strict';
// The web's `ReadableStream`, as Node has it. A stream of bytes is treated as any other.

const { runtime, unsupported } = require('host:core');
const { defineInterface, lacking, showAs } = require('../../web/platform.js');
const { coded } = require('../errors.js');

const invalidState = (what) => coded(TypeError, 'ERR_INVALID_STATE', `Invalid state: ${what}`);
const result = (value, done) => (runtime === 'node26' ? { done, value } : { value, done });
const attempt = async (work) => work();

/** @typedef {{ resolve(result: any): void, reject(error: unknown): void }} Read */

/** The chunks, and the reads that wait for one. The stream, its controller and its reader share it. */
class Queue {
  state = 'readable';
  isLocked = false;
  isDisturbed = false;
  isClosing = false;
  /** @type {{ chunk: unknown, size: number }[]} */
  chunks = [];
  /** @type {Read[]} */
  reads = [];
  size = 0;
  end = Promise.withResolvers();
  /** Starting counts as pulling. */
  #isPulling = true;
  #wantsMore = true;

  constructor(source, { highWaterMark = source.type === 'bytes' ? 0 : 1, size = (_chunk) => 1 }) {
    this.source = source;
    this.highWaterMark = highWaterMark;
    this.sizeOf = size;
    this.controller = new ReadableStreamDefaultController(this);
    this.end.promise.catch(function ignoreUnreadError() {});
    const started = source.start?.(this.controller);
    this.#pullAfter(new Promise((resolve) => resolve(started)));
  }

  get desiredSize() {
    return { readable: this.highWaterMark - this.size, closed: 0 }[this.state] ?? null;
  }

  get isOpen() {
    return this.state === 'readable' && !this.isClosing;
  }

  add(chunk) {
    const read = this.reads.shift();
    if (read) {
      read.resolve(result(chunk, false));
    } else {
      const size = this.sizeOf(chunk);
      this.chunks.push({ chunk, size });
      this.size += size;
    }
    this.#pull();
  }

  /** @param {Read} read */
  take(read) {
    this.isDisturbed = true;
    if (this.state === 'errored') return read.reject(this.error);
    if (this.state === 'closed') return read.resolve(result(undefined, true));
    const first = this.chunks.shift();
    if (first) this.size -= first.size;
    else this.reads.push(read);
    if (this.isClosing) this.close();
    else this.#pull();
    if (first) read.resolve(result(first.chunk, false));
  }

  close() {
    this.isClosing = true;
    if (this.chunks.length > 0) return;
    this.state = 'closed';
    this.end.resolve(undefined);
    for (const read of this.reads.splice(0)) read.resolve(result(undefined, true));
  }

  fail(error) {
    if (this.state !== 'readable') return;
    this.state = 'errored';
    this.error = error;
    this.end.reject(error);
    for (const read of this.reads.splice(0)) read.reject(error);
  }

  cancel(reason) {
    this.isDisturbed = true;
    if (this.state !== 'readable') return this.state === 'closed' ? Promise.resolve() : Promise.reject(this.error);
    this.chunks = [];
    this.close();
    return attempt(() => this.source.cancel?.(reason)).then(function cancelled() {});
  }

  #pull() {
    if (!this.isOpen || (this.reads.length === 0 && this.size >= this.highWaterMark)) return;
    this.#wantsMore = this.#isPulling;
    if (this.#isPulling) return;
    this.#isPulling = true;
    this.#pullAfter(attempt(() => this.source.pull?.(this.controller)));
  }

  #pullAfter(promise) {
    const pullIfWanted = () => {
      const wantsMore = this.#wantsMore;
      this.#isPulling = this.#wantsMore = false;
      if (wantsMore) this.#pull();
    };
    promise.then(pullIfWanted, (error) => this.fail(error));
  }
}

class ReadableStreamDefaultController {
  #queue;

  /** @param {Queue} queue */
  constructor(queue) {
    this.#queue = queue;
  }

  get desiredSize() {
    return this.#queue.desiredSize;
  }

  enqueue(chunk) {
    this.#open().add(chunk);
  }

  close() {
    this.#open().close();
  }

  error(error) {
    this.#queue.fail(error);
  }

  #open() {
    if (!this.#queue.isOpen) throw invalidState('Controller is already closed');
    return this.#queue;
  }
}

class ReadableStreamDefaultReader {
  /** @type {Queue | undefined} */
  #queue;

  constructor(stream) {
    const queue = queueOf(stream);
    if (queue.isLocked) throw invalidState('ReadableStream is locked');
    queue.isLocked = true;
    this.#queue = queue;
  }

  get closed() {
    return this.#queue?.end.promise ?? Promise.reject(invalidState('Reader released'));
  }

  read() {
    return new Promise((resolve, reject) => this.#attached().take({ resolve, reject }));
  }

  cancel(reason) {
    return this.#queue ? this.#queue.cancel(reason) : attempt(() => this.#attached());
  }

  releaseLock() {
    if (!this.#queue) return;
    for (const read of this.#queue.reads.splice(0)) read.reject(invalidState('Releasing reader'));
    this.#queue.isLocked = false;
    this.#queue = undefined;
  }

  #attached() {
    if (!this.#queue) throw invalidState('The reader is not attached to a stream');
    return this.#queue;
  }
}

/** @type {(stream: ReadableStream) => Queue} */
let queueOf;

class ReadableStream {
  #queue;

  static {
    queueOf = (stream) => stream.#queue;
  }

  constructor(source = {}, strategy = {}) {
    this.#queue = new Queue(source, strategy);
  }

  static from(iterable) {
    const iterator = (iterable[Symbol.asyncIterator] ?? iterable[Symbol.iterator]).call(iterable);
    const pull = async (controller) => {
      const { value, done } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(await value);
    };
    return new ReadableStream({ pull, cancel: (reason) => iterator.return?.(reason) }, { highWaterMark: 0 });
  }

  get locked() {
    return this.#queue.isLocked;
  }

  getReader(options = undefined) {
    if (options?.['mode']) unsupported('a BYOB reader');
    return new ReadableStreamDefaultReader(this);
  }

  cancel(reason) {
    return this.locked ? Promise.reject(invalidState('ReadableStream is locked')) : this.#queue.cancel(reason);
  }

  values({ preventCancel = false } = {}) {
    const [reader, queue] = [this.getReader(), this.#queue];
    /** @type {Promise<any> | undefined} the call that the next one must wait for */
    let last = Promise.resolve();
    let isOver = false;
    const stop = () => {
      isOver = true;
      reader.releaseLock();
    };
    const readChunk = () => {
      if (isOver) return Promise.resolve({ done: true, value: undefined });
      const { promise, resolve, reject } = Promise.withResolvers();
      const settling = (settle) => (outcome) => {
        last = undefined;
        if (settle === reject || outcome.done) stop();
        settle(outcome);
      };
      queue.take({ resolve: settling(resolve), reject: settling(reject) });
      return promise;
    };
    const leave = async (value) => {
      const cancelled = !isOver && !preventCancel && queue.cancel(value);
      stop();
      if (cancelled) await cancelled;
      return { done: true, value };
    };
    const inTurn = (step) => (last = last ? last.then(step, step) : step());
    // Node 26 hands over a chunk that is at hand without making the next call wait.
    const next = () => (runtime === 'node26' && !last && queue.chunks.length > 0 ? readChunk() : inTurn(readChunk));
    return { __proto__: require('../async-iterator.js'), next, return: (value) => inTurn(() => leave(value)) };
  }

  [Symbol.asyncIterator](options) {
    return this.values(options);
  }
}

lacking(ReadableStream.prototype, 'ReadableStream', 'pipeThrough pipeTo tee');
for (const Class of [ReadableStream, ReadableStreamDefaultController, ReadableStreamDefaultReader]) defineInterface(Class);
showAs(ReadableStream, (stream) => ({ locked: stream.locked, state: queueOf(stream).state, supportsBYOB: queueOf(stream).source.type === 'bytes' }));

module.exports = { ReadableStream };
