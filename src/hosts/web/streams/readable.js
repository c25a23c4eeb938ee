'use strict';
// `ReadableStream`. A stream of bytes is treated as any other.

const { runtime, unsupported } = require('host:core');
const { defineInterface, isBrowser, showAs } = require('../globals/platform.js');
const { attempt, attemptOften, invalidState } = require('./shared.js');
const { ReadSide, readInto } = require('./read-side.js');

/** @type {WeakMap<object, ReadSide>} */
const readSides = new WeakMap();

const readSideOf = (owner) => /** @type {ReadSide} */ (readSides.get(owner));
const locked = (method, inBrowser) => invalidState('ReadableStream is locked', inBrowser, 'ReadableStream', method);

class ReadableStreamDefaultController {
  get desiredSize() {
    return readSideOf(this).desiredSize;
  }

  enqueue(chunk) {
    this.#open('enqueue', 'enqueue a chunk into a closed readable stream').add(chunk);
  }

  close() {
    this.#open('close', 'close a readable stream that has already been requested to be closed').close();
  }

  error(error) {
    readSideOf(this).fail(error);
  }

  #open(method, action) {
    if (readSideOf(this).isOpen) return readSideOf(this);
    throw invalidState('Controller is already closed', `Cannot ${action}`, 'ReadableStreamDefaultController', method);
  }
}

class ReadableStreamDefaultReader {
  /** @type {ReadSide | undefined} */
  #readSide;
  #closed;

  constructor(stream) {
    const complaint =
      'ReadableStreamDefaultReader constructor can only accept readable streams that are not yet locked to a reader';
    if (stream.locked) throw locked('getReader', complaint);
    this.#readSide = readSideOf(stream);
    this.#closed = this.#readSide.acquire();
  }

  get closed() {
    return this.#closed.promise;
  }

  read() {
    return new Promise((resolve, reject) => this.#attached().take(readInto(resolve, reject)));
  }

  cancel(reason) {
    return this.#readSide ? this.#readSide.cancel(reason) : attempt(() => this.#attached());
  }

  releaseLock() {
    const readSide = this.#readSide;
    if (!readSide) return;
    this.#closed = this.#closed.reject(
      invalidState('Reader released', 'This readable stream reader has been released'),
    );
    readSide.lock = this.#readSide = undefined;
    for (const read of readSide.reads.splice(0))
      read.fail(invalidState('Releasing reader', 'Releasing Default reader'));
  }

  #attached() {
    if (this.#readSide) return this.#readSide;
    const complaint =
      'This readable stream reader has been released and cannot be used to read from its previous owner stream';
    throw invalidState('The reader is not attached to a stream', complaint, 'ReadableStreamDefaultReader', 'read');
  }
}

class ReadableStream {
  /** @param {any} source */
  constructor(source = {}, strategy = {}) {
    if (source instanceof ReadSide) {
      readSides.set(this, source);
      return;
    }
    const controller = new ReadableStreamDefaultController();
    const pull = () => attemptOften(() => source.pull?.(controller));
    const cancel = (reason) => attempt(() => source.cancel?.(reason));
    const readSide = new ReadSide({ pull, cancel, isBytes: source.type === 'bytes' }, strategy);
    readSides.set(this, readSide).set(controller, readSide);
    readSide.start(source.start?.(controller));
  }

  get locked() {
    return Boolean(readSideOf(this).lock);
  }

  getReader(options = undefined) {
    if (options?.['mode']) unsupported('a BYOB reader');
    return new ReadableStreamDefaultReader(this);
  }

  cancel(reason) {
    return this.locked
      ? Promise.reject(locked('cancel', 'Cannot cancel a locked stream'))
      : readSideOf(this).cancel(reason);
  }

  pipeTo(destination, options = undefined) {
    try {
      return this.#pipe('pipeTo', destination, options);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  pipeThrough({ readable, writable }, options = undefined) {
    this.#pipe('pipeThrough', writable, options).catch(function ignorePipeError() {});
    return readable;
  }

  tee() {
    this.getReader();
    return require('./tee.js').tee(readSideOf(this)).map(streamOf);
  }

  values({ preventCancel = false } = {}) {
    const [reader, readSide] = [this.getReader(), readSideOf(this)];
    /** @type {Promise<any> | undefined} the call that the next one must wait for */
    let last = isBrowser ? undefined : Promise.resolve();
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
      readSide.take(readInto(settling(resolve), settling(reject)));
      return promise;
    };
    const leave = async (value) => {
      const cancelled = !isOver && !preventCancel && readSide.cancel(value);
      stop();
      if (cancelled) await cancelled;
      return { done: true, value };
    };
    const inTurn = (step) => (last = last ? last.then(step, step) : step());
    // Node 26 hands over a chunk that is at hand without making the next call wait.
    const next = () => (runtime === 'node26' && !last && readSide.chunks.length > 0 ? readChunk() : inTurn(readChunk));
    return { __proto__: require('./async-iterator.js'), next, return: (value) => inTurn(() => leave(value)) };
  }

  [Symbol.asyncIterator](options) {
    return this.values(options);
  }

  #pipe(method, destination, options) {
    if (this.locked)
      throw invalidState('The ReadableStream is locked', 'Cannot pipe a locked stream', 'ReadableStream', method);
    if (destination.locked)
      throw invalidState('The WritableStream is locked', 'Cannot pipe to a locked stream', 'ReadableStream', method);
    return require('./pipe.js').pipe(readSideOf(this), this.getReader(), destination, options ?? {});
  }
}

function from(iterable) {
  const iterator = (iterable[Symbol.asyncIterator] ?? iterable[Symbol.iterator]).call(iterable);
  async function pullAndAwait() {
    const { value, done } = await iterator.next();
    if (done) readSide.close();
    else readSide.add(await value);
  }
  /** Node 26 awaits only a value that is an object. */
  function pullAtOnce(pulled, fail) {
    const add = (value) => {
      readSide.add(value);
      pulled();
    };
    attemptOften(() => iterator.next()).then(function takeResult({ value, done }) {
      if (done) readSide.close();
      else if (Object(value) === value) Promise.resolve(value).then(add, fail);
      else add(value);
    }, fail);
  }
  const cancel = async (reason) => void (iterator.return && (await iterator.return(reason)));
  const pull = runtime === 'node26' ? () => ({ then: pullAtOnce }) : pullAndAwait;
  const readSide = new ReadSide({ pull, cancel }, { highWaterMark: 0 });
  return streamOf(readSide.start());
}

/** @param {ReadSide} readSide */
const streamOf = (readSide) => new ReadableStream(readSide);

if (!isBrowser) Object.assign(ReadableStream, { from });
for (const Class of [ReadableStream, ReadableStreamDefaultController, ReadableStreamDefaultReader])
  defineInterface(Class);
showAs(ReadableStream, (stream) => {
  const { state, source } = readSideOf(stream);
  return { locked: stream.locked, state, supportsBYOB: Boolean(source.isBytes) };
});

module.exports = { ReadableStream, ReadableStreamDefaultController, ReadableStreamDefaultReader, streamOf, readSideOf };
