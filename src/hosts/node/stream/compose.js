'use strict';
// Making one Duplex of other things: `Duplex.from`, `compose` and `duplexPair`.

const { runtime } = require('host:core');
const { AbortError, coded, invalidArgType, invalidArgValue } = require('../errors/index.js');
const { nextTick } = require('../process/next-tick.js');
const { Duplex } = require('./duplex.js');
const { finished, isIterable, isStream, isWebStream } = require('./finished.js');
const { from } = require('./from.js');
const { destroyStream } = require('./life.js');

/** A callback that waits for an event, and is called once at most. */
class Pending {
  /** @type {Function | undefined} */
  callback;

  call = (...args) => {
    const { callback } = this;
    this.callback = undefined;
    callback?.(...args);
    return Boolean(callback);
  };
}

/** The face of a head that is written to and a tail that is read from. Either may be missing. */
class Front {
  drained = new Pending();
  flushed = new Pending();
  filled = new Pending();
  closed = new Pending();

  /** @param {(error: unknown) => void} tearDown */
  open(head, tail, tearDown) {
    const [writable, readable] = [Boolean(head?.writable), Boolean(tail?.readable)];
    const modes = { writableObjectMode: head?.writableObjectMode, readableObjectMode: tail?.readableObjectMode };
    const stream = (this.stream = new Duplex({ ...modes, writable, readable }));
    if (writable) this.#writeTo(head);
    if (readable) this.#readFrom(tail);
    stream._destroy = (given, callback) => {
      const error = given ?? (stream.readableEnded || stream.writableFinished ? null : new AbortError());
      for (const pending of [this.drained, this.flushed, this.filled]) pending.callback = undefined;
      tearDown(error);
      if (this.isOver) callback(error);
      else this.closed.callback = (cause) => callback(cause ?? given);
    };
    return stream;
  }

  /** What lies behind it has ended or failed. */
  onBehindDone = (error) => {
    this.isOver = true;
    if (!this.closed.call(error) && error) this.stream.destroy(error);
  };

  #writeTo(head) {
    this.stream._write = (chunk, encoding, callback) => {
      if (head.write(chunk, encoding)) callback();
      else this.drained.callback = callback;
    };
    this.stream._final = (callback) => {
      head.end();
      this.flushed.callback = callback;
    };
    head.on('drain', () => this.drained.call());
  }

  #readFrom(tail) {
    const { stream } = this;
    stream._read = () => {
      for (let chunk; (chunk = tail.read()) !== null;) if (!stream.push(chunk)) return;
      this.filled.callback = stream._read;
    };
    tail.on('readable', () => this.filled.call()).on('end', () => stream.push(null));
  }
}

function compose(...given) {
  if (given.length === 0) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  if (given.length === 1) return duplexFrom(given[0]);
  const last = given.length - 1;
  const stages = given.map((stage, index) => {
    const made =
      isWebStream(stage) || (typeof stage === 'function' && (index === 0 || index === last))
        ? duplexFrom(stage)
        : stage;
    const needs = [index < last && 'readable', index > 0 && 'writable'];
    const lacks = isStream(made) && needs.find((side) => side && !made[side]);
    if (lacks) throw invalidArgValue(`streams[${index}]`, stage, `must be ${lacks}`);
    return made;
  });
  const front = new Front();
  const tail = require('./pipeline.js').pipeline(stages, function composedDone(error) {
    front.onBehindDone(error);
    if (isClosedPipe) stream.destroy();
  });
  const isClosedPipe = !stages[0].writable && !tail.readable;
  const stream = front.open(stages[0], tail, (error) => destroyStream(tail, error));
  if (stages[0].writable) finished(tail, () => front.flushed.call());
  return stream;
}

function duplexFrom(body) {
  if (isStream(body)) {
    const [reads, writes] = [body._readableState, body._writableState];
    return reads && writes ? body : join(writes && body, reads && body);
  }
  if (isWebStream(body)) return duplexFrom(require('./web.js').asNodeStream(body));
  if (typeof body === 'function') return fromFunction(body);
  if (body?.[Symbol.toStringTag] === 'Blob') return duplexFrom(body.arrayBuffer());
  if (isIterable(body)) return from(body, { writable: false }, Duplex);
  if (typeof body?.writable === 'object' || typeof body?.readable === 'object') {
    const [head, tail] = [body.writable, body.readable].map((side) =>
      !side || isStream(side) ? side : duplexFrom(side),
    );
    return join(head, tail);
  }
  if (typeof body?.then !== 'function') {
    throw invalidArgType(
      'body',
      'of type function or an instance of Stream, Iterable, AsyncIterable, or Promise',
      body,
    );
  }
  const stream = new Duplex({ objectMode: true, writable: false, read() {} });
  const pushResult = (value) => {
    if (value != null) stream.push(value);
    stream.push(null);
  };
  body.then(pushResult, (error) => destroyStream(stream, error));
  return stream;
}

function join(head, tail) {
  const [front, sides] = [new Front(), [head, tail].filter(Boolean)];
  const tearDown = (error) => error && sides.forEach((side) => destroyStream(side, error));
  for (const side of sides) finished(side, front.onBehindDone);
  head?.on('finish', () => front.flushed.call());
  return front.open(head, tail, tearDown);
}

/** The function is given what is written, as an async iterable. */
function fromFunction(body) {
  const controller = new (require('../../web/abort/index.js').AbortController)();
  const { signal } = controller;
  let next = Promise.withResolvers();

  async function* written() {
    for (;;) {
      const { chunk, isEnd, callback } = await next.promise;
      nextTick(callback);
      if (isEnd) return;
      if (signal.aborted) throw new AbortError(signal);
      next = Promise.withResolvers();
      yield chunk;
    }
  }

  const final = (callback) => next.resolve({ isEnd: true, callback });
  const write = (chunk, _, callback) => next.resolve({ chunk, callback });
  const destroy = (error, callback) => {
    controller.abort(error);
    final(function abandoned() {});
    callback(error);
  };
  const result = body(written(), { signal });
  if (isStream(result)) return duplexFrom(result);
  if (isIterable(result)) return from(result, { write, final, destroy }, Duplex);
  if (typeof result?.then !== 'function') {
    throw coded(
      TypeError,
      'ERR_INVALID_RETURN_VALUE',
      'Expected Iterable, AsyncIterable or AsyncFunction to be returned',
    );
  }
  let isEnding = false;
  // Before Node 26, what writes to a function that has stopped reading waits for ever.
  const returned = () => void (runtime === 'node26' && !isEnding && destroyStream(stream));
  const settled = result.then(returned, (error) => destroyStream(stream, error));
  const finalThenWait = (callback) => {
    isEnding = true;
    final(() => settled.then(() => nextTick(callback, null)));
  };
  const stream = new Duplex({ objectMode: true, readable: false, write, final: finalThenWait, destroy });
  return stream;
}

/** What is written to one side is read from the other. */
function duplexPair(options) {
  const taken = [new Pending(), new Pending()];
  const sides = [0, 1].map(
    (own) =>
      new Duplex({
        ...options,
        read: () => void taken[own].call(),
        write(chunk, _, callback) {
          if (chunk.length === 0) return nextTick(callback);
          sides[1 - own].push(chunk);
          taken[1 - own].callback = callback;
        },
        final(callback) {
          sides[1 - own].on('end', callback).push(null);
        },
      }),
  );
  return sides;
}

module.exports = { compose, duplexFrom, duplexPair };
