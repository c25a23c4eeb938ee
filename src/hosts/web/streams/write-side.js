'use strict';
// The inside of a WritableStream, which its controller, its writer and pipes share.

const { mark } = require('host:audit');
const { Queue } = require('./queue.js');
const { Latch, invalidState } = require('./shared.js');

/** @typedef {{ resolve(value?: any): void, reject(error: unknown): void }} Request */

/**
 * @typedef {object} Sink
 * @property {(chunk: any) => import('./shared.js').Later} write
 * @property {() => Promise<unknown>} close
 * @property {(reason: unknown) => Promise<unknown>} abort
 */

/** The writes that wait, and the one that the sink is working on. */
class WriteSide {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  state = 'writable';
  /** @type {{ ready: Latch, closed: Latch } | undefined} the writer's promises, while there is a writer */
  lock;
  /** @type {Latch | undefined} what Node's `finished` waits for, once that has asked */
  ending;
  /** @type {(() => void) | undefined} called, once, when there is room again */
  onRoom;
  /** @type {((reason: any) => void) | undefined} */
  onAbort;
  /** @type {Queue<{ chunk: unknown, size: number, request: Request }>} */
  #writes = new Queue();
  #size = 0;
  /** Starting, writing or closing. */
  #isBusy = true;
  /** @type {Request | undefined} */
  #closing;
  /** @type {(PromiseWithResolvers<unknown> & { reason: unknown, isLate: boolean }) | undefined} */
  #aborting;

  /** @param {Sink} sink */
  constructor(sink, { highWaterMark = 1, size = (_chunk) => 1 } = {}) {
    this.sink = sink;
    this.highWaterMark = highWaterMark;
    this.sizeOf = size;
    this.isFull = highWaterMark <= 0;
    if (mark) require('./audit.js').made(this);
  }

  /** @param {unknown} [started] what the sink's `start` gave */
  start(started) {
    const startWriting = () => this.#advance();
    this.#whenDone(new Promise((resolve) => resolve(started)), startWriting, () => {});
    return this;
  }

  get desiredSize() {
    return { writable: this.highWaterMark - this.#size, closed: 0 }[this.state] ?? null;
  }

  get isOpen() {
    return this.state === 'writable' && !this.#closing;
  }

  get isClosing() {
    return Boolean(this.#closing) || this.state === 'closed';
  }

  acquire() {
    const lock = (this.lock = { ready: new Latch(), closed: new Latch() });
    if (this.state.startsWith('error')) lock.ready.reject(this.error);
    else if (!this.isFull || !this.isOpen) lock.ready.resolve();
    if (this.state === 'closed') lock.closed.resolve();
    if (this.state === 'errored') lock.closed.reject(this.error);
    return lock;
  }

  /** @param {Request} request */
  write(chunk, request) {
    if (this.state !== 'errored' && this.isClosing) {
      const complaint = `Cannot write to a ${this.state === 'closed' ? 'CLOSED' : 'closing'} writable stream`;
      return request.reject(invalidState('WritableStream is closed', complaint));
    }
    if (!this.isOpen) return request.reject(this.error);
    const size = this.sizeOf(chunk);
    this.#writes.push({ chunk, size, request });
    this.#resize(size);
    this.#advance();
  }

  close() {
    if (this.state === 'errored' || this.isClosing) {
      return Promise.reject(invalidState('WritableStream is closed', 'Cannot close a closed or closing stream'));
    }
    const { promise } = (this.#closing = Promise.withResolvers());
    if (this.state === 'writable') this.lock?.ready.resolve();
    this.#advance();
    return promise;
  }

  abort(reason) {
    if (this.state === 'closed' || this.state === 'errored') return Promise.resolve();
    this.onAbort?.(reason);
    const { promise } = (this.#aborting ??= { ...Promise.withResolvers(), reason, isLate: this.state === 'erroring' });
    this.fail(reason);
    return promise;
  }

  /** The error takes full effect once the sink has finished what it is doing. */
  fail(error) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.error = error;
    if (this.lock) this.lock.ready = this.lock.ready.reject(error);
    this.#advance();
  }

  #resize(change) {
    this.#size += change;
    const isFull = this.#size >= this.highWaterMark;
    if (!this.isOpen || isFull === this.isFull) return;
    this.isFull = isFull;
    if (isFull) return void (this.lock && (this.lock.ready = new Latch()));
    this.lock?.ready.resolve();
    const { onRoom } = this;
    this.onRoom = undefined;
    onRoom?.();
  }

  #advance() {
    if (this.#isBusy) return;
    if (this.state === 'erroring') return this.#becomeErrored();
    if (this.state !== 'writable') return;
    const write = this.#writes.shift();
    if (write) this.#send(write);
    else if (this.#closing) this.#closeSink(this.#closing);
  }

  #send({ chunk, size, request }) {
    this.#isBusy = true;
    const chunkWritten = () => {
      request.resolve();
      this.#resize(-size);
      this.#advance();
    };
    this.#whenDone(this.sink.write(chunk), chunkWritten, (error) => request.reject(error));
  }

  /** @param {Request} request */
  #closeSink(request) {
    this.#isBusy = true;
    const sinkClosed = () => {
      request.resolve();
      this.#aborting?.resolve(undefined);
      this.state = 'closed';
      this.lock?.closed.resolve();
      this.ending?.resolve();
    };
    this.#whenDone(this.sink.close(), sinkClosed, (error) => {
      request.reject(error);
      this.#aborting?.reject(error);
      this.#closing = this.#aborting = undefined;
    });
  }

  /** @param {import('./shared.js').Later} step */
  #whenDone(step, proceed, report) {
    const sinkDone = () => {
      this.#isBusy = false;
      proceed();
    };
    step.then(Object.defineProperty(sinkDone, 'name', { value: proceed.name }), (error) => {
      this.#isBusy = false;
      report(error);
      this.fail(error);
      this.#advance();
    });
  }

  #becomeErrored() {
    const { error } = this;
    const aborting = this.#aborting;
    this.state = 'errored';
    for (const { request } of this.#writes.takeAll()) request.reject(error);
    const finish = (settle) => (outcome) => {
      settle?.(outcome);
      this.#closing?.reject(error);
      this.ending?.reject(error);
      this.lock?.closed.reject(error);
    };
    if (!aborting || aborting.isLate) return finish(aborting?.reject)(error);
    const aborted = () => aborting.resolve(undefined);
    this.sink.abort(aborting.reason).then(finish(aborted), finish(aborting.reject));
  }
}

module.exports = { WriteSide };
