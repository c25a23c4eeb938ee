'use strict';
// `stream.pipeline`: joins streams, iterables and functions, and tears all down if one fails.

const { AbortError, checkSignal, checkType, coded, describe, invalidArgType, isNode10 } = require('../errors/index.js');
const { addAbortListener } = require('../events/waiting.js');
const { nextTick } = require('../process/next-tick.js');
const { PassThrough } = require('./duplex.js');
const errors = require('./errors.js');
const { finished, hasReadSide, isAsyncIterable, isIterable, isStream, isWebStream } = require('./finished.js');
const { destroyStream, once } = require('./life.js');

function pipeline(...stages) {
  const callback = stages.pop();
  checkType(callback, 'streams[stream.length - 1]', 'function');
  return runPipeline(stages, callback, {});
}

/**
 * @param {any[]} given the stages, or one array of them
 * @param {Function} callback
 * @param {{ signal?: any, end?: boolean }} options
 */
function runPipeline(given, callback, options) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  checkSignal(options.signal);
  if (isNode10) return pipeAsNode10Does(stages, callback);
  const adapt = (stage) => (isWebStream(stage) && !isIterable(stage) ? require('./web.js').asNodeStream(stage) : stage);
  return new Pipeline(once(callback), options).connect(stages.map(adapt));
}

class Pipeline {
  /** How many of the things that were started have not reported back. */
  #unfinished = 0;
  #error;
  #value;
  /** @type {((error: unknown) => void)[]} */
  #teardowns = [];
  /** @type {(() => void)[]} frees a last stage that is still readable from our listeners */
  #releases = [];
  #controller = new (require('../../web/abort/index.js').AbortController)();

  #abort = () => this.#fail(new AbortError(this.options.signal));

  #finishOne = (error) => {
    this.#unfinished--;
    this.#fail(error);
    if (this.#unfinished !== 0) return;
    this.#tearDown();
    if (!this.#error) for (const release of this.#releases) release();
    nextTick(this.callback, this.#error, this.#value);
  };

  constructor(callback, options) {
    this.callback = callback;
    this.options = options;
  }

  connect(stages) {
    const { signal } = this.options;
    if (signal) addAbortListener(signal, this.#abort);
    let upstream;
    for (const [index, stage] of stages.entries()) {
      const isLast = index === stages.length - 1;
      const role = { reads: !isLast, writes: index > 0, ends: !isLast || this.options.end !== false, isLast };
      if (isStream(stage)) this.#guard(stage, stages[index + 1], role);
      if (index === 0) upstream = this.#source(stage);
      else if (typeof stage === 'function') upstream = this.#call(stage, upstream, index, role);
      else upstream = this.#feed(upstream, stage, role);
    }
    if (this.#controller.signal.aborted || signal?.aborted) nextTick(this.#abort);
    return upstream;
  }

  /** An early close or an abort is often only the echo of the real error, which then replaces it. */
  #fail(error) {
    if (error && (!this.#error || isEcho(this.#error))) this.#error = error;
    if (this.#error) this.#tearDown();
  }

  #tearDown() {
    while (this.#teardowns.length > 0) this.#teardowns.shift()?.(this.#error);
    this.options.signal?.removeEventListener('abort', this.#abort);
    this.#controller.abort();
  }

  #guard(stream, next, role) {
    if (next?.closed || next?.destroyed) throw errors.unableToPipe();
    const stopWatching = role.ends ? this.#destroyOnFailure(stream, role) : undefined;
    const onError = (error) => error && !isEcho(error) && this.#fail(error);
    stream.on('error', onError);
    if (!role.isLast || !stream.readable) return;
    this.#releases.push(() => {
      stopWatching?.();
      stream.removeListener('error', onError);
    });
  }

  #destroyOnFailure(stream, { reads, writes }) {
    let isDone = false;
    stream.on('close', () => (isDone = true));
    this.#teardowns.push((error) => isDone || destroyStream(stream, error || errors.destroyed('pipe')));
    return finished(stream, { readable: reads, writable: writes }, (error) => (isDone = !error));
  }

  #source(stage) {
    const source = typeof stage === 'function' ? stage({ signal: this.#controller.signal }) : stage;
    if (isIterable(source) || hasReadSide(source)) return source;
    if (source !== stage) throw badReturn('Iterable, AsyncIterable or Stream', 'source', source);
    throw invalidArgType('body', 'of type function or an instance of Stream, Iterable, or AsyncIterable', stage);
  }

  #call(stage, upstream, index, role) {
    const result = stage(upstream, { signal: this.#controller.signal });
    if (!role.isLast) {
      if (!isAsyncIterable(result)) throw badReturn('AsyncIterable', `transform[${index - 1}]`, result);
      return result;
    }
    const output = new PassThrough({ objectMode: true });
    if (typeof result?.then === 'function') this.#settle(result, output, role);
    else if (isAsyncIterable(result)) this.#pump(result, output, role);
    else throw badReturn('AsyncIterable or Promise', 'destination', result);
    this.#releases.push(this.#destroyOnFailure(output, { reads: false, writes: true }));
    return output;
  }

  #settle(promise, output, { ends }) {
    this.#unfinished++;
    const pipelineResolved = (value) => {
      this.#value = value;
      if (value != null) output.write(value);
      if (ends) output.end();
      nextTick(this.#finishOne);
    };
    promise.then(pipelineResolved, (error) => {
      output.destroy(error);
      nextTick(this.#finishOne, error);
    });
  }

  #feed(upstream, stream, role) {
    if (!isStream(stream)) throw invalidArgType('body', 'of type function or an instance of Stream', stream);
    if (hasReadSide(upstream)) this.#pipe(upstream, stream, role);
    else this.#pump(upstream, stream, role);
    return stream;
  }

  #pipe(source, destination, { ends, isLast }) {
    this.#unfinished += 2;
    let hasEnded = false;
    const endDestination = () => {
      hasEnded = true;
      destination.end();
    };
    destination.on('close', () => hasEnded || this.#fail(errors.prematureClose()));
    source.pipe(destination, { end: false });
    if (!ends) this.#finishOne();
    else if (source.readableEnded) nextTick(endDestination);
    else source.once('end', endDestination);

    finished(source, { readable: true, writable: false }, (error) => {
      // A source that closed after its last chunk may still have some of them buffered.
      const willEnd = error?.code === 'ERR_STREAM_PREMATURE_CLOSE' && source._readableState?.ended && !source.errored;
      if (willEnd) source.once('end', this.#finishOne).once('error', this.#finishOne);
      else this.#finishOne(error);
    });
    const stopWatching = finished(destination, { readable: false, writable: true }, this.#finishOne);
    if (isLast && destination.readable) this.#releases.push(stopWatching);
  }

  #pump(chunks, destination, { ends }) {
    this.#unfinished++;
    require('./pump.js').pump(chunks, destination, ends, this.#finishOne);
  }
}

function pipeAsNode10Does(streams, callback) {
  const open = new Set(streams);
  let firstError;
  for (const [index, stream] of streams.entries()) {
    const isLast = index === streams.length - 1;
    finished(stream, { readable: !isLast, writable: index > 0 }, (error) => {
      firstError ||= error;
      if (!error) open.delete(stream);
      if (error || isLast) for (const each of open) each.destroy();
      if (isLast) callback(firstError);
    });
  }
  return streams.reduce((source, destination) => source.pipe(destination));
}

function isEcho(error) {
  return error.code === 'ERR_STREAM_PREMATURE_CLOSE' || error.name === 'AbortError';
}

function badReturn(expected, stage, value) {
  const message = `Expected ${expected} to be returned from the "${stage}" function but got ${describe(value)}.`;
  return coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

module.exports = { pipeline, runPipeline };
