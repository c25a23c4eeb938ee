'use strict';
// `TransformStream`. A chunk is transformed only when the readable side wants one.

const { mark } = require('host:audit');
const { runtime } = require('host:core');
const { defineInterface } = require('../globals/platform.js');
const { WriteSide } = require('./write-side.js');
const { streamOf } = require('./readable.js');
const { attempt, attemptOften, invalidState } = require('./shared.js');
const { ReadSide } = require('./read-side.js');
const { WritableStream } = require('./writable.js');

/** What joins the two sides. */
class Junction {
  #isFull = true;
  /** Resolves when `#isFull` changes. */
  #change = Promise.withResolvers();
  /** @type {Promise<unknown> | undefined} */
  #finished;

  constructor(transformer, writableStrategy, readableStrategy) {
    const started = Promise.withResolvers();
    this.transformer = transformer;
    this.controller = new TransformStreamDefaultController(this);
    const sink = {
      write: (chunk) => this.#write(chunk),
      close: () => this.#flush(),
      abort: (reason) => this.#abort(reason),
    };
    const source = { pull: () => this.#setFull(false), cancel: (reason) => this.#cancel(reason) };
    this.writeSide = new WriteSide(sink, writableStrategy).start(started.promise);
    this.readSide = new ReadSide(source, { highWaterMark: 0, ...readableStrategy }).start(started.promise);
    if (mark) require('./audit.js').joined(this.writeSide, this.readSide);
    started.resolve(transformer.start?.(this.controller));
  }

  add(chunk) {
    const complaint = 'Cannot enqueue a chunk into a closed readable stream';
    if (!this.readSide.isOpen)
      throw invalidState('Unable to enqueue', complaint, 'TransformStreamDefaultController', 'enqueue');
    this.readSide.add(chunk);
    if (!this.readSide.isHungry) this.#setFull(true);
  }

  fail(error) {
    this.readSide.fail(error);
    this.stopWriting(error);
  }

  stopWriting(error) {
    this.writeSide.fail(error);
    this.#setFull(false);
  }

  #setFull(isFull) {
    if (isFull !== this.#isFull) {
      this.#change.resolve(undefined);
      [this.#change, this.#isFull] = [Promise.withResolvers(), isFull];
    }
    return this.#change.promise;
  }

  /** @returns {import('./shared.js').Later} */
  #write(chunk) {
    if (!this.#isFull) return this.#transform(chunk);
    const { promise } = this.#change;
    const transformChunk = () => {
      if (this.writeSide.state === 'erroring') throw this.writeSide.error;
      return this.#transform(chunk);
    };
    if (runtime !== 'node26') return promise.then(transformChunk);
    return { then: (done, fail) => promise.then(() => void attemptOften(transformChunk).then(done, fail)) };
  }

  #transform(chunk) {
    const { transformer, controller } = this;
    const work = () => (transformer.transform ? transformer.transform(chunk, controller) : controller.enqueue(chunk));
    return attemptOften(work).then(undefined, (error) => {
      this.fail(error);
      throw error;
    });
  }

  #flush() {
    const { transformer, readSide } = this;
    return this.#finish(
      () => transformer.flush?.(this.controller),
      readSide,
      () => readSide.close(),
      (error) => readSide.fail(error),
    );
  }

  #abort(reason) {
    const fail = (error) => this.readSide.fail(error);
    return attempt(() =>
      this.#finish(
        () => this.transformer.cancel?.(reason),
        this.readSide,
        () => fail(reason),
        fail,
      ),
    );
  }

  #cancel(reason) {
    const fail = (error) => this.stopWriting(error);
    return this.#finish(
      () => this.transformer.cancel?.(reason),
      this.writeSide,
      () => fail(reason),
      fail,
    );
  }

  /** Only the first side to end tells the transformer, and then the `other` side. */
  #finish(work, other, succeed, fail) {
    const endOtherSide = () => {
      if (other.state === 'errored') throw other.error;
      succeed();
    };
    return (this.#finished ??= attempt(work).then(endOtherSide, (error) => {
      fail(error);
      throw error;
    }));
  }
}

class TransformStreamDefaultController {
  #junction;

  /** @param {Junction} junction */
  constructor(junction) {
    this.#junction = junction;
  }

  get desiredSize() {
    return this.#junction.readSide.desiredSize;
  }

  enqueue(chunk) {
    this.#junction.add(chunk);
  }

  error(error) {
    this.#junction.fail(error);
  }

  terminate() {
    this.#junction.readSide.close();
    this.#junction.stopWriting(
      invalidState('TransformStream has been terminated', 'The transform stream has been terminated'),
    );
  }
}

class TransformStream {
  #readable;
  #writable;

  constructor(transformer = {}, writableStrategy = {}, readableStrategy = {}) {
    const { readSide, writeSide } = new Junction(transformer ?? {}, writableStrategy, readableStrategy);
    this.#readable = streamOf(readSide);
    this.#writable = new WritableStream(writeSide);
  }

  get readable() {
    return this.#readable;
  }

  get writable() {
    return this.#writable;
  }
}

defineInterface(TransformStream, ['readable', 'writable']);
defineInterface(TransformStreamDefaultController);

module.exports = { TransformStream, TransformStreamDefaultController };
