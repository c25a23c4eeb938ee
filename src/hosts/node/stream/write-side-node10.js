'use strict';
// Where Node 10's writable streams differ: an error ends nothing, and `finish` waits for no tick.

const { nextTick } = require('../process/next-tick.js');
const errors = require('./errors.js');
const { WritableState } = require('./write-side.js');

class Node10WritableState extends WritableState {
  write(chunk, encoding, callback) {
    const isValid = this.objectMode || typeof chunk === 'string' || ArrayBuffer.isView(chunk);
    if (!this.ending && !this.life.destroyed && chunk !== null && isValid)
      return super.write(chunk, encoding, callback);
    let error = chunk === null ? errors.nullValue() : errors.badChunk(chunk);
    if (this.ending || this.life.destroyed) error = this.ending ? errors.writeAfterEnd() : errors.destroyed('write');
    this.life.fail(error);
    if (callback) nextTick(callback, error);
    return false;
  }

  answerWrite(hadRoom) {
    this.needDrain ||= !hadRoom;
    return hadRoom;
  }

  get isFailed() {
    return false;
  }

  end(_refusal, callback) {
    if (this.ending) return;
    this.ending = true;
    this.finishIfDone();
    this.ended = true;
    if (callback && this.finished) nextTick(callback);
    else if (callback) this.stream.once('finish', callback);
  }

  abandon() {}

  onWriteError(error, callback) {
    const checkFinish = () => this.finishIfDone();
    this.pendingcb--;
    if (!this.sync) callback?.(error);
    else if (callback) nextTick(callback, error);
    if (this.sync) nextTick(checkFinish);
    this.life.errorEmitted = true;
    this.life.fail(error);
    if (!this.sync) checkFinish();
  }

  onSyncWrite(callback) {
    const wasLast = this.isDrainedAndEnding;
    const afterWrite = () => this.report(callback, 1, wasLast);
    nextTick(afterWrite);
  }

  report(callback, _count, wasLast = this.isDrainedAndEnding) {
    if (this.needDrain && this.length === 0 && !wasLast) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    this.pendingcb--;
    callback?.();
    this.finishIfDone();
  }

  finishIfDone() {
    if (!this.isDrainedAndEnding) return;
    if (!this.finalCalled) this.#callFinal();
    if (this.pendingcb > 0 || this.finished) return;
    this.pendingcb++;
    this.finish();
  }

  #callFinal() {
    this.finalCalled = true;
    if (typeof this.stream._final !== 'function' || this.life.destroyed) return this.prefinish();
    this.pendingcb++;
    const callFinal = () => {
      this.stream._final((error) => {
        this.pendingcb--;
        if (error) this.life.fail(error);
        this.prefinish();
        this.finishIfDone();
      });
    };
    nextTick(callFinal);
  }
}

module.exports = { WritableState: Node10WritableState };
