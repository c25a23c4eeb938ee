'use strict';
// `stream.finished`: one call when a stream is done, has failed, or was closed too early.

const { context, runtime } = require('host:core');
const { AbortError, checkSignal, checkType, invalidArgType, isNode10 } = require('../errors/index.js');
const { Subscriptions } = require('../events/waiting.js');
const { nextTick } = require('../process/next-tick.js');
const errors = require('./errors.js');
const { lifeOf, once } = require('./life.js');

const isStream = (value) => typeof value?.on === 'function' && typeof (value.pipe ?? value.write) === 'function';
const hasReadSide = (stream) => isStream(stream) && Boolean(stream.pipe) && hasSide(stream, 'readable', 'writable');
const hasWriteSide = (stream) => isStream(stream) && Boolean(stream.write) && hasSide(stream, 'writable', 'readable');

function hasSide(stream, side, other) {
  const state = stream[`_${side}State`];
  return state ? state[side] !== false : !stream[`_${other}State`];
}

/**
 * @param {any} stream
 * @param {any} options `readable` and `writable` say which sides to wait for; may be left out
 * @param {Function} [given] the callback
 * @returns {() => void} removes the listeners
 */
function finished(stream, options, given) {
  if (typeof options === 'function') return finished(stream, {}, options);
  checkType(given, 'callback', 'function');
  checkSignal(options?.signal);
  const callback = context() ? require('../async_hooks/context.js').AsyncResource.bind(given) : given;
  const inside = insideOfWeb(stream);
  if (inside) return watchWeb(stream, inside, options?.signal, once(/** @type {Function} */ (callback)));
  checkStream(stream);
  const watch = new Watch(stream, options ?? {}, callback);
  return () => watch.stop();
}

/** @returns {any} nothing, unless it is one of the web's streams */
function insideOfWeb(stream) {
  const kind = stream?.[Symbol.toStringTag];
  if (kind === 'ReadableStream') return require('../../web/streams/readable.js').readSideOf(stream);
  if (kind === 'WritableStream') return require('../../web/streams/writable.js').writeSideOf(stream);
}

function watchWeb(stream, inside, signal, callback) {
  const ending = (inside.ending ??= new (require('../../web/streams/shared.js').Latch)());
  if (inside.state === 'closed') ending.resolve();
  if (inside.state === 'errored' && ending.isPending) ending.reject(inside.error);
  const reportAbort = () => callback.call(stream, new AbortError(signal));
  if (signal?.aborted) nextTick(reportAbort);
  else signal?.addEventListener('abort', reportAbort);
  const reportEnd = (error) => nextTick(callback.bind(stream), error);
  ending.promise.then(reportEnd, reportEnd);
  return () => {};
}

function checkStream(stream) {
  if (isStream(stream)) return;
  throw invalidArgType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
}

class Watch {
  #subscriptions = new Subscriptions();
  #isStopped = false;

  constructor(stream, options, callback) {
    this.stream = stream;
    this.life = lifeOf(stream);
    this.reads = options.readable ?? hasReadSide(stream);
    this.writes = options.writable ?? hasWriteSide(stream);
    this.hasEnded = Boolean(stream.readableEnded) || this.#isDrained;
    this.hasFinished = Boolean(stream.writableFinished) || this.#isFlushed;
    // A stream that will close by itself is waited for until it has, if all of it is watched.
    const isWholeStream = this.reads === hasReadSide(stream) && this.writes === hasWriteSide(stream);
    const { autoDestroy, emitClose, closed } = this.life ?? {};
    this.awaitsClose = Boolean(autoDestroy && emitClose && !closed && isWholeStream);
    this.report = once((...outcome) => this.#isStopped || callback.apply(stream, outcome));

    const listen = (type, listener) => this.#subscriptions.add(stream, type, listener);
    const verdict = isNode10 ? undefined : this.#verdictSoFar();
    if (options.error !== false) listen('error', verdict && runtime === 'node26' ? () => {} : this.report);
    if (!verdict || runtime !== 'node26') {
      listen('end', () => this.#onSideDone('hasEnded'));
      listen('finish', () => this.#onSideDone('hasFinished'));
      listen('close', () => this.#onClose());
    }
    if (verdict) nextTick(verdict);
    if (options.signal && !closed) this.#watchSignal(options.signal);
  }

  stop() {
    this.#isStopped = true;
    this.#subscriptions.clear();
  }

  get #isDrained() {
    const state = this.stream._readableState;
    return Boolean(state?.ended) && state.length === 0 && !this.life?.errored && !isNode10;
  }

  get #isFlushed() {
    const state = this.stream._writableState;
    return Boolean(state?.ended) && state.length === 0 && !this.life?.errored && !isNode10;
  }

  /** What to do in the next tick, for a stream that has no more events to give. */
  #verdictSoFar() {
    const { stream, life, awaitsClose } = this;
    const reportClosed = () => this.#onClose();
    const reportDone = () => (life?.errored ? this.report(life.errored) : this.report());
    if (life?.closed) return reportClosed;
    if (life?.errorEmitted) return awaitsClose ? undefined : reportDone;
    const isWritten = (this.hasFinished || stream.writable === false) && !stream._writableState?.pendingcb;
    if (!this.reads && (!awaitsClose || stream.readable) && isWritten) return reportDone;
    const isRead = this.hasEnded || stream.readable === false;
    return !this.writes && (!awaitsClose || stream.writable) && isRead ? reportDone : undefined;
  }

  #onSideDone(side) {
    const { stream } = this;
    this[side] = true;
    if (stream.destroyed) this.awaitsClose = false;
    const [isOtherOpen, isOtherWatched, isOtherDone] =
      side === 'hasEnded'
        ? [stream.writable, this.writes, this.hasFinished]
        : [stream.readable, this.reads, this.hasEnded];
    if (this.awaitsClose && (!isOtherOpen || isOtherWatched)) return;
    if (!isOtherWatched || isOtherDone) this.report();
  }

  #onClose() {
    if (isNode10) return this.#onCloseInNode10();
    if (this.life?.errored) return this.report(this.life.errored);
    const lacksEnd = this.reads && !this.hasEnded && !this.#isDrained && hasReadSide(this.stream);
    const lacksFinish = this.writes && !this.hasFinished && !this.#isFlushed;
    if (lacksEnd || lacksFinish) this.report(errors.prematureClose());
    else this.report();
  }

  #onCloseInNode10() {
    const { _readableState: reading, _writableState: writing } = this.stream;
    const unfinished = this.reads && !this.hasEnded ? [reading] : this.writes && !this.hasFinished ? [writing] : [];
    for (const side of unfinished) this.report(side?.ended ? undefined : errors.prematureClose());
  }

  #watchSignal(signal) {
    const reportAbort = () => {
      this.report(new AbortError(signal));
      this.stop();
    };
    if (signal.aborted) nextTick(reportAbort);
    else this.#subscriptions.add(signal, 'abort', reportAbort);
  }
}

const isAsyncIterable = (value) => typeof value?.[Symbol.asyncIterator] === 'function';
const isIterable = (value) => isAsyncIterable(value) || typeof value?.[Symbol.iterator] === 'function';
const isWebStream = (value) =>
  typeof (value?.getReader ?? value?.getWriter ?? value?.readable?.getReader) === 'function';

module.exports = {
  checkStream,
  finished,
  hasReadSide,
  insideOfWeb,
  isAsyncIterable,
  isIterable,
  isStream,
  isWebStream,
};
