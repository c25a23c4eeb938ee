'use strict';
// The buffer of a readable stream, and the rules for when it is filled and emptied.

const { runtime } = require('host:core');
const { Buffer } = require('../buffer/index.js');
const { Queue } = require('../../web/streams/queue.js');
const { nextTick } = require('../process/next-tick.js');
const errors = require('./errors.js');
const { Side } = require('./life.js');

const isNode10 = runtime === 'node10';
const isNode26 = runtime === 'node26';

class ReadableState extends Side {
  /** @type {Queue<any>} */
  buffer = new Queue();
  /** @type {any[]} */
  pipes = [];
  /** The destinations that are full. */
  awaitingDrain = new Set();
  /** @type {boolean | null} null until something consumes the stream */
  flowing = null;
  /** @type {boolean | null} */
  paused = null;
  /** @type {boolean | undefined} false for a Duplex without this side */
  readable;
  /** `push(null)` has been called. */
  ended = false;
  endEmitted = false;
  dataEmitted = false;
  /** A `_read` has not been answered by a `push` yet. */
  reading = false;
  /** A consumer found too little, and must hear of the next chunk. */
  needReadable = false;
  emittedReadable = false;
  readableListening = false;
  resumeScheduled = false;
  /** @type {string | null} */
  encoding = null;
  /** @type {{ write(chunk: any): string, end(): string } | null} */
  decoder = null;
  /** Reading ahead is arranged, or under way. */
  readingMore = false;
  #isEndScheduled = false;
  #owesReadable = false;

  constructor(life, options) {
    super(life, options, 'readable');
    if (options.encoding) this.setEncoding(options.encoding);
  }

  get pipesCount() {
    return this.pipes.length;
  }

  start() {
    if (this.needReadable) this.#readAhead();
  }

  setEncoding(encoding) {
    const decoder = new (require('../string_decoder/index.js').StringDecoder)(encoding);
    const text = this.buffer
      .takeAll()
      .map((chunk) => decoder.write(chunk))
      .join('');
    if (text) this.buffer.push(text);
    Object.assign(this, {
      decoder,
      encoding: decoder.encoding,
      length: text ? this.sizeOf(text) : 0,
    });
  }

  /** @returns {boolean} whether there is room for more */
  push(given, encoding) {
    if (given === null) return this.#end();
    const isDecoded = typeof given === 'string' && (encoding || this.defaultEncoding) === this.encoding;
    let chunk = this.objectMode || isDecoded ? given : this.#toBuffer(given, encoding);
    if (chunk === null) return false;
    if (this.objectMode || chunk?.length > 0) {
      if (this.ended) this.life.fail(errors.pushAfterEnd());
      if (this.ended || this.#isBroken) return false;
      if (this.decoder && !isDecoded) chunk = this.decoder.write(chunk);
    }
    this.reading = false;
    if (this.objectMode || chunk?.length > 0) this.#add(chunk, 'push');
    else this.#readAhead();
    return !this.ended && this.hasRoom;
  }

  unshift(given, encoding) {
    if (given === null) return this.#end();
    const bytes = this.objectMode ? given : this.#toBuffer(given, encoding);
    if (this.objectMode || bytes?.length > 0) {
      if (this.endEmitted) this.life.fail(errors.unshiftAfterEnd());
      if (this.endEmitted || this.#isBroken) return false;
      this.#add(this.encoding && !this.objectMode ? bytes.toString(this.encoding) : bytes, 'unshift');
    }
    return !this.ended && this.hasRoom;
  }

  /** @param {number} wanted NaN for as much as suits */
  read(wanted) {
    if (wanted > this.highWaterMark) this.highWaterMark = 2 ** Math.ceil(Math.log2(wanted));
    if (wanted !== 0) this.emittedReadable = this.#owesReadable = false;
    if (wanted === 0 && this.needReadable && (!this.hasRoom || this.ended)) {
      if (this.length === 0) this.#scheduleEnd();
      else this.announce();
      return null;
    }
    let size = this.#available(wanted);
    if (size === 0 && this.ended) {
      if (this.length === 0) this.#scheduleEnd();
      return null;
    }
    const isLow = this.needReadable || this.length === 0 || this.length - size < this.highWaterMark;
    if (isLow && !this.ended && !this.reading && (isNode10 || !this.#isBroken) && this.life.constructed) {
      this.#askSource();
      if (!this.reading) size = this.#available(wanted);
    }
    return this.#handOut(size, wanted);
  }

  /** Emits `readable` in the next tick, unless that is arranged already. */
  announce() {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    const emitReadable = () => this.#emitReadable();
    nextTick(emitReadable);
  }

  resume() {
    if (this.life.destroyed && !isNode10) return;
    if (!this.flowing) {
      this.flowing = !this.readableListening;
      const startFlowing = () => this.#startFlowing();
      if (!this.resumeScheduled) nextTick(startFlowing);
      this.resumeScheduled = true;
    }
    this.paused = false;
  }

  pause() {
    if (this.life.destroyed && !isNode10) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.stream.emit('pause');
    }
    this.paused = true;
  }

  flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  /** A `readable` listener takes over: nothing flows unless it reads. */
  listenForReadable() {
    if (this.endEmitted || this.readableListening) return;
    Object.assign(this, { readableListening: true, needReadable: true, flowing: false, emittedReadable: false });
    if (this.length > 0 || this.#owesReadable) this.announce();
    this.#owesReadable = false;
    const startReading = () => this.stream.read(0);
    if (this.length === 0 && !this.reading) nextTick(startReading);
  }

  /** Decides in the next tick what drives the stream, now that a `readable` listener has gone. */
  reconsiderListeners() {
    const chooseReadingMode = () => {
      this.readableListening = this.stream.listenerCount('readable') > 0;
      if (this.resumeScheduled && this.paused === false) this.flowing = true;
      else if (this.stream.listenerCount('data') > 0) this.stream.resume();
      else if (!this.readableListening) this.flowing = null;
    };
    nextTick(chooseReadingMode);
  }

  get #isBroken() {
    return this.life.destroyed || (Boolean(this.life.errored) && !isNode10);
  }

  /** Null, after failing the stream, for a chunk that is neither text nor bytes. */
  #toBuffer(chunk, encoding) {
    if (typeof chunk === 'string') return Buffer.from(chunk, encoding || this.defaultEncoding);
    if (chunk === undefined || chunk instanceof Buffer) return chunk;
    if (ArrayBuffer.isView(chunk)) return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    this.life.fail(errors.badChunk(chunk));
    return null;
  }

  #add(chunk, where) {
    const isAwaited = this.flowing && (isNode10 || this.stream.listenerCount('data') > 0);
    if (isAwaited && !this.sync && this.length === 0) {
      this.awaitingDrain.clear();
      this.#emitData(chunk);
    } else {
      this.length += this.sizeOf(chunk);
      this.buffer[where](chunk);
      if (this.needReadable) this.announce();
    }
    this.#readAhead();
  }

  #end() {
    this.reading = false;
    if (this.ended) return false;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.sizeOf(rest);
    }
    this.ended = true;
    if (this.sync) {
      const isWatched = this.flowing || this.needReadable || this.stream.listenerCount('readable') > 0;
      if (isWatched || !isNode26) this.announce();
      else this.#owesReadable = true;
      return false;
    }
    this.needReadable = false;
    if (isNode10 && this.emittedReadable) return false;
    this.emittedReadable = true;
    this.#emitReadable();
    return false;
  }

  #available(wanted) {
    if (wanted <= 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (!Number.isNaN(wanted)) return wanted <= this.length ? wanted : this.ended ? this.length : 0;
    const isChunkByChunk = this.flowing || (isNode26 && !this.decoder);
    return isChunkByChunk && this.length > 0 ? this.buffer.at(0).length : this.length;
  }

  #askSource() {
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      if (isNode10) throw error;
      this.life.fail(error);
    }
    this.sync = false;
  }

  #handOut(size, wanted) {
    const chunk = size > 0 && this.length > 0 ? this.#take(size) : null;
    if (chunk === null) {
      this.needReadable ||= isNode10 || this.length <= this.highWaterMark;
    } else {
      this.length -= size;
      this.awaitingDrain.clear();
    }
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (this.length === 0 && this.ended && wanted !== (chunk === null ? 0 : size)) this.#scheduleEnd();
    if (chunk !== null && (isNode10 || (!this.life.errorEmitted && !this.life.closeEmitted))) this.#emitData(chunk);
    return chunk;
  }

  #take(size) {
    if (this.objectMode || this.buffer.at(0).length === size) return this.buffer.shift();
    const parts = [];
    for (let left = size; left > 0; left -= parts.at(-1).length) {
      const first = this.buffer.shift();
      parts.push(first.slice(0, left));
      if (first.length > left) this.buffer.unshift(first.slice(left));
    }
    return this.decoder ? parts.join('') : Buffer.concat(parts);
  }

  #emitData(chunk) {
    this.dataEmitted = true;
    this.stream.emit('data', chunk);
  }

  #emitReadable() {
    if (!this.#isBroken && (this.length > 0 || this.ended)) {
      this.stream.emit('readable');
      this.emittedReadable = false;
    }
    const wantsMore = !this.flowing && !this.ended && this.length <= this.highWaterMark;
    this.needReadable = wantsMore || (this.needReadable && !isNode10);
    this.flow();
  }

  /** Fills the buffer up to its mark in the next tick, for as long as the source answers at once. */
  #readAhead() {
    if (this.readingMore || (this.reading && !isNode10) || !this.life.constructed) return;
    this.readingMore = true;
    const readAhead = () => {
      while (!this.ended && !this.reading && (this.length < this.highWaterMark || (this.flowing && !this.length))) {
        const before = this.length;
        this.stream.read(0);
        if (this.length === before) break;
      }
      this.readingMore = false;
    };
    nextTick(readAhead);
  }

  #startFlowing() {
    if (!this.reading) this.stream.read(0);
    this.resumeScheduled = false;
    this.stream.emit('resume');
    this.flow();
    if (this.flowing && !this.reading) this.stream.read(0);
  }

  #scheduleEnd() {
    if (this.endEmitted || (this.#isEndScheduled && isNode26)) return;
    this.#isEndScheduled = true;
    const emitEnd = () => this.#emitEnd();
    nextTick(emitEnd);
  }

  #emitEnd() {
    const { life, stream } = this;
    this.#isEndScheduled = false;
    if (this.endEmitted || this.length > 0 || (!isNode10 && (life.errored || life.closeEmitted))) return;
    this.endEmitted = true;
    stream.emit('end');
    if (!stream.writable || stream.allowHalfOpen !== false) return life.sideIsDone();
    nextTick(function endWriting() {
      if (stream.writable) stream.end();
    });
  }
}

module.exports = { ReadableState };
