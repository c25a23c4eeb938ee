'use strict';
// What the two sides of a stream share: being constructed, failing, and being destroyed.

const { AbortError, isNode10 } = require('../errors/index.js');
const { nextTick } = require('../process/next-tick.js');
const errors = require('./errors.js');

/** @type {WeakMap<object, Life>} */
const lives = new WeakMap();

class Life {
  constructed = true;
  destroyed = false;
  closed = false;
  closeEmitted = false;
  errorEmitted = false;
  /** @type {any} */
  errored = null;
  /** @type {((error?: unknown) => void) | undefined} */
  #delayedDestroy;

  /**
   * @param {any} stream
   * @param {Record<string, any>} options
   */
  constructor(stream, options) {
    this.stream = stream;
    this.emitClose = options.emitClose !== false;
    this.autoDestroy = options.autoDestroy ?? !isNode10;
    lives.set(stream, this);
  }

  /** Runs the stream's `_construct`, if it has one, in the next tick. Until then nothing moves. */
  construct() {
    const { stream } = this;
    if (typeof stream._construct !== 'function' || isNode10) return;
    this.constructed = false;
    const finishConstructing = (error) => this.#constructed(error);
    nextTick(function construct() {
      attempt(
        (done) => stream._construct(done),
        (error) => nextTick(finishConstructing, error),
      );
    });
  }

  #constructed(error) {
    if (this.constructed) return this.fail(error ?? errors.multipleCallback());
    this.constructed = true;
    if (this.destroyed) return this.#delayedDestroy?.(error);
    if (error) return this.fail(error, { later: true });
    this.stream._readableState?.start();
    this.stream._writableState?.start();
  }

  /** Destroys the stream with an error or, without `autoDestroy`, only emits it. */
  fail(error, { later = false } = {}) {
    if (isNode10 && !this.autoDestroy) return void this.stream.emit('error', error);
    if (this.destroyed) return;
    if (this.autoDestroy) return void this.stream.destroy(error);
    this.errored ??= error;
    const emitError = () => this.#emitError(error);
    if (later) nextTick(emitError);
    else emitError();
  }

  /** With `autoDestroy`, a stream is destroyed once both of its sides are done. */
  sideIsDone() {
    const { _readableState: reading, _writableState: writing } = this.stream;
    const isRead = !reading || reading.endEmitted || reading.readable === false;
    const isWritten = !writing || writing.finished || writing.writable === false;
    if (this.autoDestroy && isRead && isWritten) this.stream.destroy();
  }

  destroy(error, callback) {
    if (this.destroyed) {
      const emitError = () => this.#emitError(error);
      if (typeof callback === 'function') callback();
      else if (error && isNode10) nextTick(emitError);
      return;
    }
    if (error) this.errored ??= error;
    this.destroyed = true;
    if (this.constructed) this.#close(error, callback);
    else this.#delayedDestroy = (failure) => this.#close(errors.both(failure, error), callback);
  }

  #close(reason, callback) {
    const emitClose = () => {
      this.closeEmitted = true;
      if (this.emitClose) this.stream.emit('close');
    };
    const emitErrorAndClose = (error) => {
      this.#emitError(error);
      emitClose();
    };
    const finishDestroying = (error) => {
      if (error) this.errored ??= error;
      this.closed = true;
      if (typeof callback === 'function') callback(error);
      if (error) nextTick(emitErrorAndClose, error);
      else nextTick(emitClose);
    };
    const done = once(finishDestroying);
    attempt(() => this.stream._destroy(reason || null, done), done);
  }

  #emitError(error) {
    if (this.errorEmitted && (!isNode10 || this.stream._writableState)) return;
    this.errorEmitted = true;
    this.stream.emit('error', error);
  }
}

/** What `_readableState` and `_writableState` have in common. */
class Side {
  length = 0;
  /** The stream's own `_read` or `_write` is on the stack, so events must wait for a tick. */
  sync = true;

  /**
   * @param {Life} life
   * @param {Record<string, any>} options
   * @param {'readable' | 'writable'} side
   */
  constructor(life, options, side) {
    this.life = life;
    this.stream = life.stream;
    this.objectMode = Boolean(options.objectMode || options[`${side}ObjectMode`]);
    this.highWaterMark = options.highWaterMark ?? options[`${side}HighWaterMark`] ?? defaultMark(this.objectMode);
    this.defaultEncoding = options.defaultEncoding ?? 'utf8';
    if (!Number.isInteger(this.highWaterMark) || this.highWaterMark < 0) {
      throw require('../errors/index.js').invalidArgValue('options.highWaterMark', this.highWaterMark);
    }
  }

  sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }

  get hasRoom() {
    return this.length < this.highWaterMark || this.length === 0;
  }
}

// Packages read and write these on the state of either side.
for (const name of ['autoDestroy', 'closed', 'constructed', 'destroyed', 'emitClose', 'errored', 'errorEmitted']) {
  Object.defineProperty(Side.prototype, name, {
    get() {
      return this.life[name];
    },
    set(value) {
      this.life[name] = value;
    },
  });
}

const marks = { bytes: isNode10 ? 16_384 : 65_536, objects: 16 };

function defaultMark(objectMode) {
  return objectMode ? marks.objects : marks.bytes;
}

function setDefaultMark(objectMode, value) {
  marks[objectMode ? 'objects' : 'bytes'] = value;
}

/**
 * Nothing, for an object that only behaves like a stream.
 * @param {object} stream
 */
function lifeOf(stream) {
  return lives.get(stream);
}

/** Destroys any kind of stream. One that is not done yet gets an AbortError, for want of another. */
function destroyStream(stream, reason) {
  if (!stream || stream.destroyed) return;
  const isUnfinished = stream.readable || stream.writable;
  const error = reason || (isUnfinished && !isNode10 ? new AbortError() : undefined);
  const request = (isNode10 ? [stream] : [stream, stream.req]).find(
    (it) => it?.setHeader && typeof it.abort === 'function',
  );
  if (request) request.abort();
  else if (typeof stream._dump === 'function' && !isNode10) {
    // A server's request leaves the connection open, for the response.
    stream.socket = null;
    stream.destroy(error);
  } else if (typeof stream.destroy === 'function') stream.destroy(error);
  else if (typeof stream.close === 'function') stream.close();
  else if (!isNode10) nextTick(closeOldStream, stream, error);
}

function closeOldStream(stream, error) {
  if (!error) return void stream.emit('close');
  stream.emit('error', error);
  nextTick(closeOldStream, stream);
}

/** Calls `work(done)`, and passes what it throws to `done`. */
function attempt(work, done) {
  try {
    work(done);
  } catch (error) {
    done(error);
  }
}

/**
 * @param {Function} callback
 * @returns {(...args: any[]) => void}
 */
function once(callback) {
  let isCalled = false;
  function callOnce(...args) {
    if (isCalled) return;
    isCalled = true;
    Reflect.apply(callback, this, args);
  }
  return Object.defineProperty(callOnce, 'name', { value: callback.name });
}

module.exports = { Life, Side, attempt, defaultMark, destroyStream, lifeOf, once, setDefaultMark };
