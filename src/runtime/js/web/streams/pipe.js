'use strict';
// `pipeTo`: reads while the destination has room, and passes each side's end on to the other.

const { runtime } = require('host:core');
const { inMicrotask, invalidState } = require('./shared.js');
const { drainOf } = require('./writable.js');

const ignore = () => {};

/** @param {import('./read-side.js').ReadSide} supply which `reader` has locked */
function pipe(supply, reader, destination, options) {
  return new Pipe(supply, reader, destination).run(options);
}

class Pipe {
  #isEnding = false;
  #outcome = Promise.withResolvers();
  #stopListening = ignore;
  /** @type {Promise<unknown>} */
  #lastWrite = Promise.resolve();

  /** @param {import('./read-side.js').ReadSide} supply */
  constructor(supply, reader, destination) {
    this.supply = supply;
    this.reader = reader;
    this.drain = drainOf(destination);
    this.writer = destination.getWriter();
    supply.isDisturbed = true;
  }

  run({ preventAbort = false, preventCancel = false, preventClose = false, signal = undefined }) {
    const { supply, drain, reader, writer } = this;
    const abortDestination = (error) => (preventAbort ? undefined : () => drain.abort(error));
    const cancelSource = (error) => (preventCancel ? undefined : () => supply.cancel(error));
    const abortBoth = ({ reason: error }) => {
      const actions = [abortDestination(error), () => supply.state === 'readable' && cancelSource(error)?.()];
      this.#end(() => Promise.all(actions.map((action) => action?.())), { error });
    };
    if (signal?.['aborted']) {
      abortBoth(signal);
      return this.#outcome.promise;
    }
    if (signal) this.#stopListening = require('../abort.js').whenAborted(signal, () => abortBoth(signal));
    if (runtime === 'node26') this.#pump();
    else this.#loop().catch(ignore);

    const sourceFailed = (error) => this.#end(abortDestination(error), { error });
    const destinationFailed = (error) => this.#end(cancelSource(error), { error });
    const sourceClosed = () => this.#end(preventClose ? undefined : () => this.#closeDestination());
    if (supply.state === 'errored') sourceFailed(supply.error);
    else reader.closed.then(undefined, sourceFailed);
    if (drain.state === 'errored') destinationFailed(drain.error);
    else writer.closed.then(undefined, destinationFailed);
    if (supply.state === 'closed') sourceClosed();
    else reader.closed.then(sourceClosed, ignore);
    if (drain.isClosing)
      destinationFailed(invalidState('Destination WritableStream is closed', 'Destination stream closed'));
    return this.#outcome.promise;
  }

  async #loop() {
    while (!(await this.#step()));
  }

  /** Gives whether that was the last. */
  async #step() {
    if (this.drain.isFull && !this.#isEnding) await this.writer.ready;
    if (this.#isEnding) return true;
    if (this.#moveWhatIsAtHand()) return this.supply.state === 'closed';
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
    if (!this.drain.isFull && !this.#moveWhatIsAtHand()) return this.#moveNext(this.#pump, ignore, ignore);
    if (this.drain.isFull) this.drain.onRoom = this.#pump;
    else inMicrotask(this.#pump);
  };

  #moveWhatIsAtHand() {
    const { supply, drain } = this;
    if (supply.chunks.length === 0) return false;
    do this.#write(supply.shift());
    while (supply.chunks.length > 0 && drain.isOpen && !drain.isFull && !this.#isEnding);
    supply.pull();
    return true;
  }

  #moveNext(moved, end, fail) {
    const chunk = (value) =>
      inMicrotask(() => {
        this.#write(value);
        moved();
      });
    this.supply.take({ chunk, end, fail });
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
    const { drain } = this;
    if (drain.state === 'errored') return Promise.reject(drain.error);
    return drain.isClosing ? Promise.resolve() : drain.close();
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
    if (!this.drain.isOpen) endPipe();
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
