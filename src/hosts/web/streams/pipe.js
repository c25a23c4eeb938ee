'use strict';
// `pipeTo`: reads while the destination has room, and passes each side's end on to the other.

const { runtime } = require('host:core');
const { inMicrotask, invalidState } = require('./shared.js');
const { writeSideOf } = require('./writable.js');

const ignore = () => {};

/** @param {import('./read-side.js').ReadSide} readSide which `reader` has locked */
function pipe(readSide, reader, destination, options) {
  return new Pipe(readSide, reader, destination).run(options);
}

class Pipe {
  #isEnding = false;
  #outcome = Promise.withResolvers();
  #stopListening = ignore;
  /** @type {Promise<unknown>} */
  #lastWrite = Promise.resolve();

  /** @param {import('./read-side.js').ReadSide} readSide */
  constructor(readSide, reader, destination) {
    this.readSide = readSide;
    this.reader = reader;
    this.writeSide = writeSideOf(destination);
    this.writer = destination.getWriter();
    readSide.isDisturbed = true;
  }

  run({ preventAbort = false, preventCancel = false, preventClose = false, signal = undefined }) {
    const { readSide, writeSide, reader, writer } = this;
    const abortDestination = (error) => (preventAbort ? undefined : () => writeSide.abort(error));
    const cancelSource = (error) => (preventCancel ? undefined : () => readSide.cancel(error));
    const abortBoth = ({ reason: error }) => {
      const actions = [abortDestination(error), () => readSide.state === 'readable' && cancelSource(error)?.()];
      this.#end(() => Promise.all(actions.map((action) => action?.())), { error });
    };
    if (signal?.['aborted']) {
      abortBoth(signal);
      return this.#outcome.promise;
    }
    if (signal) this.#stopListening = require('../abort/index.js').whenAborted(signal, () => abortBoth(signal));
    if (runtime === 'node26') this.#pump();
    else this.#loop().catch(ignore);

    const sourceFailed = (error) => this.#end(abortDestination(error), { error });
    const destinationFailed = (error) => this.#end(cancelSource(error), { error });
    const sourceClosed = () => this.#end(preventClose ? undefined : () => this.#closeDestination());
    if (readSide.state === 'errored') sourceFailed(readSide.error);
    else reader.closed.then(undefined, sourceFailed);
    if (writeSide.state === 'errored') destinationFailed(writeSide.error);
    else writer.closed.then(undefined, destinationFailed);
    if (readSide.state === 'closed') sourceClosed();
    else reader.closed.then(sourceClosed, ignore);
    if (writeSide.isClosing)
      destinationFailed(invalidState('Destination WritableStream is closed', 'Destination stream closed'));
    return this.#outcome.promise;
  }

  async #loop() {
    while (!(await this.#step()));
  }

  /** Gives whether that was the last. */
  async #step() {
    if (this.writeSide.isFull && !this.#isEnding) await this.writer.ready;
    if (this.#isEnding) return true;
    if (this.#moveWhatIsAtHand()) return this.readSide.state === 'closed';
    return new Promise((resolve, reject) =>
      this.#moveNext(
        () => resolve(false),
        () => resolve(true),
        reject,
      ),
    );
  }

  /** Node 26 makes no promises for the steps. */
  #pump = () => {
    if (this.#isEnding) return;
    if (!this.writeSide.isFull && !this.#moveWhatIsAtHand()) return this.#moveNext(this.#pump, ignore, ignore);
    if (this.writeSide.isFull) this.writeSide.onRoom = this.#pump;
    else inMicrotask(this.#pump);
  };

  #moveWhatIsAtHand() {
    const { readSide, writeSide } = this;
    if (readSide.chunks.length === 0) return false;
    do this.#write(readSide.shift());
    while (readSide.chunks.length > 0 && writeSide.isOpen && !writeSide.isFull && !this.#isEnding);
    readSide.pull();
    return true;
  }

  #moveNext(moved, end, fail) {
    const chunk = (value) =>
      inMicrotask(() => {
        this.#write(value);
        moved();
      });
    this.readSide.take({ chunk, end, fail });
  }

  #write(chunk) {
    this.#lastWrite = this.writer.write(chunk);
    this.#lastWrite.catch(ignore);
  }

  async #awaitWrites() {
    const write = this.#lastWrite;
    await write;
    if (write !== this.#lastWrite) await this.#awaitWrites();
  }

  #closeDestination() {
    const { writeSide } = this;
    if (writeSide.state === 'errored') return Promise.reject(writeSide.error);
    return writeSide.isClosing ? Promise.resolve() : writeSide.close();
  }

  /**
   * @param {(() => Promise<unknown>) | undefined} action what to do first, once all is written
   * @param {{ error: unknown }} [failure]
   */
  #end(action, failure) {
    if (this.#isEnding) return;
    this.#isEnding = true;
    const [finishPipe, fail] = [() => this.#finish(failure), (error) => this.#finish({ error })];
    const endPipe = () => (action ? action().then(finishPipe, fail) : finishPipe());
    if (!this.writeSide.isOpen) endPipe();
    else (runtime === 'node26' ? this.#lastWrite : this.#awaitWrites()).then(endPipe, fail);
  }

  #finish(failure) {
    this.writer.releaseLock();
    this.reader.releaseLock();
    this.#stopListening();
    if (failure) this.#outcome.reject(failure.error);
    else this.#outcome.resolve(undefined);
  }
}

module.exports = { pipe };
