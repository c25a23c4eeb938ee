'use strict';
// The queue of a writable stream: one `_write` at a time, then `drain`, and at last `finish`.

const { mark } = require('host:audit');
const { Buffer } = require('../buffer/index.js');
const { unknownEncoding } = require('../buffer/encodings.js');
const { isNode10 } = require('../errors/index.js');
const { Queue } = require('../../web/streams/queue.js');
const { nextTick } = require('../process/next-tick.js');
const errors = require('./errors.js');
const { Side, attempt } = require('./life.js');

/** @typedef {{ chunk: any, encoding: string | undefined, callback?: Function }} Write */

class WritableState extends Side {
  /** @type {Queue<Write>} */
  buffered = new Queue();
  corked = 0;
  /** @type {boolean | undefined} false for a Duplex without this side */
  writable;
  /** `end` has been called; `ended` follows when it returns. */
  ending = false;
  ended = false;
  finished = false;
  needDrain = false;
  finalCalled = false;
  prefinished = false;
  /** The callbacks that must have run before `finish`. */
  pendingcb = 0;
  /** @type {{ size: number, callback?: Function } | null} what `_write` is working on */
  current = null;
  /** @type {Function[]} */
  endCallbacks = [];
  #isFlushing = false;
  #isReportScheduled = false;
  /** @type {{ callback: Function, count: number } | null} writes that share a callback and a tick */
  #batch = null;
  #onWritten = (error) => this.#written(error);

  constructor(life, options) {
    super(life, options, 'writable');
    this.decodeStrings = options.decodeStrings !== false;
  }

  get writing() {
    return this.current !== null;
  }

  get bufferedRequestCount() {
    return this.buffered.length;
  }

  getBuffer() {
    return [...this.buffered];
  }

  start() {
    if (!this.writing) this.flush();
    this.finishIfDone(false);
  }

  /** @returns {boolean | Error} whether there is room for more, or why the write was refused */
  write(chunk, encoding, callback) {
    const write = { ...this.#prepare(chunk, encoding), callback };
    const { life } = this;
    if (this.ending || life.destroyed) {
      const error = this.ending ? errors.writeAfterEnd() : errors.destroyed('write');
      nextTick(callback ?? function reportRefusedWrite() {}, error);
      life.fail(error, { later: true });
      return error;
    }
    this.pendingcb++;
    this.length += this.sizeOf(write.chunk);
    const hadRoom = this.hasRoom;
    if (this.writing || this.corked || this.isFailed || !life.constructed) this.buffered.push(write);
    else this.#send(write);
    return this.answerWrite(hadRoom);
  }

  /** A write that is done at once has made room again by the time that `write` returns. */
  answerWrite(_hadRoom) {
    this.needDrain ||= !this.hasRoom;
    return this.hasRoom && !this.life.destroyed && !this.isFailed;
  }

  get isFailed() {
    return Boolean(this.life.errored);
  }

  uncork() {
    if (this.corked === 0) return;
    this.corked--;
    if (!this.writing) this.flush();
  }

  /** @param {Error | undefined} refusal why the last chunk was not written */
  end(refusal, callback) {
    const { life } = this;
    let error = refusal;
    if (!error && !this.ending && !this.isFailed) {
      this.ending = true;
      this.finishIfDone(true);
      this.ended = true;
    } else if (this.finished) {
      error ??= errors.alreadyFinished();
    } else if (life.destroyed) {
      error ??= errors.destroyed('end');
    }
    if (!callback) return;
    if (error || life.errored || this.finished) nextTick(callback, error ?? life.errored);
    else this.endCallbacks.push(callback);
  }

  /** The stream is about to be destroyed, so what still waits will fail. */
  abandon() {
    const failWaitingWrites = () => this.#failWaiting();
    if (!this.life.destroyed && this.buffered.length + this.endCallbacks.length > 0) nextTick(failWaitingWrites);
  }

  flush() {
    if (this.corked || this.#isFlushing || this.life.destroyed || !this.life.constructed) return;
    this.#isFlushing = true;
    if (this.buffered.length > 1 && this.stream._writev) this.#sendAll(this.buffered.takeAll());
    else while (this.buffered.length > 0 && !this.writing) this.#send(this.buffered.shift());
    this.#isFlushing = false;
  }

  onWriteError(error, callback) {
    this.life.errored ??= error;
    const reportWriteError = () => {
      this.pendingcb--;
      callback?.(error);
      this.#failWaiting();
      this.life.fail(error);
    };
    if (this.sync) nextTick(reportWriteError);
    else reportWriteError();
  }

  /** A write was done at once. Its callback and `drain` wait for a tick, which writes may share. */
  onSyncWrite(callback) {
    if (this.#batch && this.#batch.callback === callback) return void this.#batch.count++;
    const takesTick = (this.needDrain && this.length === 0) || this.objectMode;
    if (!callback && (this.#isReportScheduled || !takesTick)) {
      this.pendingcb--;
      return this.finishIfDone(true);
    }
    const batch = { callback, count: 1 };
    if (callback) this.#batch = batch;
    this.#isReportScheduled = true;
    const afterWrite = () => {
      if (callback) this.#batch = null;
      this.report(callback, batch.count);
    };
    nextTick(afterWrite);
  }

  report(callback, count) {
    this.#isReportScheduled = false;
    if (this.needDrain && this.length === 0 && !this.ending && !this.life.destroyed) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.pendingcb--;
      callback?.(null);
    }
    if (this.life.destroyed) this.#failWaiting();
    this.finishIfDone(true);
  }

  get isDrainedAndEnding() {
    const isIdle = !this.writing && !this.#isFlushing && this.buffered.length === 0;
    return isIdle && this.ending && !this.finished;
  }

  /** @param {boolean} later whether `finish` must wait for a tick */
  finishIfDone(later) {
    if (!this.#canFinish) return;
    if (!this.finalCalled) this.#callFinal();
    if (this.pendingcb > 0 || (!later && !this.#canFinish)) return;
    this.pendingcb++;
    const emitFinish = () => (this.#canFinish ? this.finish() : this.pendingcb--);
    if (later) nextTick(emitFinish);
    else this.finish();
  }

  prefinish() {
    this.prefinished = true;
    this.stream.emit('prefinish');
  }

  finish() {
    this.pendingcb--;
    this.finished = true;
    this.#callEndCallbacks(null);
    this.stream.emit('finish');
    this.life.sideIsDone();
  }

  get #canFinish() {
    const { constructed, destroyed, errored } = this.life;
    return this.isDrainedAndEnding && constructed && !destroyed && !errored;
  }

  #prepare(chunk, given) {
    if (chunk === null) throw errors.nullValue();
    if (this.objectMode) return { chunk, encoding: given ?? this.defaultEncoding };
    const encoding = given || this.defaultEncoding;
    if (encoding !== 'buffer' && !Buffer.isEncoding(encoding)) throw unknownEncoding(encoding);
    if (typeof chunk === 'string') {
      return this.decodeStrings ? { chunk: Buffer.from(chunk, encoding), encoding: 'buffer' } : { chunk, encoding };
    }
    if (!ArrayBuffer.isView(chunk)) throw errors.badChunk(chunk);
    const bytes = chunk instanceof Buffer ? chunk : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    return { chunk: bytes, encoding: 'buffer' };
  }

  /** @param {Write} write */
  #send({ chunk, encoding, callback }) {
    this.current = { size: this.sizeOf(chunk), callback };
    this.sync = true;
    mark?.('stream works', this.stream);
    if (this.life.destroyed) this.#written(errors.destroyed('write'));
    else this.stream._write(chunk, encoding, this.#onWritten);
    this.sync = false;
  }

  /** @param {Write[]} writes */
  #sendAll(writes) {
    const callAll = (error) => writes.forEach(({ callback }) => callback?.(error));
    this.pendingcb -= writes.length - 1;
    this.current = { size: this.length, callback: writes.some(({ callback }) => callback) ? callAll : undefined };
    this.sync = true;
    mark?.('stream works', this.stream);
    this.stream._writev(writes, this.#onWritten);
    this.sync = false;
  }

  #written(error) {
    if (!this.current && isNode10) throw errors.multipleCallback();
    if (!this.current) return this.life.fail(errors.multipleCallback());
    const { size, callback } = this.current;
    const { sync } = this;
    this.current = null;
    this.length -= size;
    if (error) return this.onWriteError(error, callback);
    if (this.buffered.length > 0) this.flush();
    if (sync) this.onSyncWrite(callback);
    else this.report(callback, 1);
  }

  #failWaiting() {
    if (this.writing) return;
    for (const { chunk, callback } of this.buffered.takeAll()) {
      this.length -= this.sizeOf(chunk);
      callback?.(this.life.errored ?? errors.destroyed('write'));
    }
    if (this.endCallbacks.length > 0) this.#callEndCallbacks(this.life.errored ?? errors.destroyed('end'));
  }

  #callEndCallbacks(error) {
    for (const callback of this.endCallbacks.splice(0)) callback(error);
  }

  #callFinal() {
    this.finalCalled = true;
    if (typeof this.stream._final !== 'function') return this.prefinish();
    this.sync = true;
    this.pendingcb++;
    mark?.('stream works', this.stream);
    attempt(
      (done) => this.stream._final(done),
      (error) => this.#finalDone(error),
    );
    this.sync = false;
  }

  #finalDone(error) {
    if (this.prefinished) return this.life.fail(error ?? errors.multipleCallback());
    this.pendingcb--;
    if (error) {
      this.#callEndCallbacks(error);
      return this.life.fail(error, { later: this.sync });
    }
    if (!this.#canFinish) return;
    this.prefinish();
    this.pendingcb++;
    const emitFinish = () => this.finish();
    nextTick(emitFinish);
  }
}

module.exports = { WritableState };
