'use strict';
// The inside of a ReadableStream, which its controller, its reader and pipes share.

const { mark } = require('host:audit');
const { runtime } = require('host:core');
const { Queue } = require('./queue.js');
const { Latch } = require('./shared.js');

/** @typedef {{ chunk(value: any): void, end(): void, fail(error: unknown): void }} Read */

/**
 * @typedef {object} Source
 * @property {() => import('./shared.js').Later} pull
 * @property {(reason: unknown) => Promise<unknown>} cancel
 * @property {boolean} [isBytes]
 */

/** The chunks, and the reads that wait for one. */
class ReadSide {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable';
  isDisturbed = false;
  isClosing = false;
  /** @type {Queue<{ chunk: unknown, size: number }>} */
  chunks = new Queue();
  /** @type {Read[]} */
  reads = [];
  size = 0;
  /** @type {Latch | undefined} the reader's `closed`, while there is a reader */
  lock;
  /** @type {Latch | undefined} the same for Node's `finished`, once that has asked */
  ending;
  /** Starting counts as pulling. */
  #isPulling = true;
  #wantsMore = true;

  /** @param {Source} source */
  constructor(source, { highWaterMark = source.isBytes ? 0 : 1, size = (_chunk) => 1 } = {}) {
    this.source = source;
    this.highWaterMark = highWaterMark;
    this.sizeOf = size;
    if (mark) require('./audit.js').madeSource(this);
  }

  /** @param {unknown} [started] what the source's `start` gave */
  start(started) {
    this.#pullAfter(new Promise((resolve) => resolve(started)));
    return this;
  }

  get desiredSize() {
    return { readable: this.highWaterMark - this.size, closed: 0 }[this.state] ?? null;
  }

  get isOpen() {
    return this.state === 'readable' && !this.isClosing;
  }

  get isHungry() {
    return this.isOpen && (this.reads.length > 0 || this.size < this.highWaterMark);
  }

  acquire() {
    const lock = (this.lock = new Latch());
    if (this.state === 'closed') lock.resolve();
    if (this.state === 'errored') lock.reject(this.error);
    return lock;
  }

  add(chunk) {
    if (!this.isOpen) return;
    const read = this.reads.shift();
    if (read) {
      read.chunk(chunk);
    } else {
      const size = this.source.isBytes ? chunk.byteLength : this.sizeOf(chunk);
      this.chunks.push({ chunk, size });
      this.size += size;
    }
    this.pull();
  }

  /** @param {Read} read */
  take(read) {
    this.isDisturbed = true;
    if (this.state === 'errored') return read.fail(this.error);
    if (this.state === 'closed') return read.end();
    const isAtHand = this.chunks.length > 0;
    const chunk = isAtHand ? this.shift() : this.reads.push(read);
    this.pull();
    if (isAtHand) read.chunk(chunk);
  }

  /** Takes a chunk that is at hand, without asking for another. */
  shift() {
    const { chunk, size } = this.chunks.shift();
    this.size -= size;
    if (this.isClosing) this.close();
    return chunk;
  }

  close() {
    this.isClosing = true;
    if (this.chunks.length > 0 || this.state !== 'readable') return;
    this.state = 'closed';
    this.ending?.resolve();
    this.lock?.resolve();
    for (const read of this.reads.splice(0)) read.end();
  }

  fail(error) {
    if (this.state !== 'readable') return;
    this.state = 'errored';
    this.error = error;
    this.chunks = new Queue();
    this.ending?.reject(error);
    this.lock?.reject(error);
    for (const read of this.reads.splice(0)) read.fail(error);
  }

  cancel(reason) {
    this.isDisturbed = true;
    if (this.state !== 'readable') return this.state === 'closed' ? Promise.resolve() : Promise.reject(this.error);
    this.chunks = new Queue();
    this.close();
    return this.source.cancel(reason).then(function cancelled() {});
  }

  pull() {
    if (!this.isHungry) return;
    this.#wantsMore = this.#isPulling;
    if (this.#isPulling) return;
    this.#isPulling = true;
    this.#pullAfter(this.source.pull());
  }

  /** @param {import('./shared.js').Later} step */
  #pullAfter(step) {
    const pullIfWanted = () => {
      const wantsMore = this.#wantsMore;
      this.#isPulling = this.#wantsMore = false;
      if (wantsMore) this.pull();
    };
    step.then(pullIfWanted, (error) => this.fail(error));
  }
}

/** What a read resolves with. */
const result = (value, done) => (runtime === 'node' ? { value, done } : { done, value });

/** @returns {Read} */
function readInto(resolve, reject) {
  return { chunk: (value) => resolve(result(value, false)), end: () => resolve(result(undefined, true)), fail: reject };
}

module.exports = { ReadSide, readInto };
