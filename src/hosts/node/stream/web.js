'use strict';
// Node's streams as the web's, and the web's as Node's.

const { ReadableStream } = require('../../web/streams/readable.js');
const { WritableStream } = require('../../web/streams/writable.js');
const { AbortError } = require('../errors/index.js');

const ignore = () => {};

/** Tells `report` how the stream ended. Its errors count as handled from then on. */
function watch(stream, report) {
  require('./finished.js').finished(stream, (error) => {
    stream.on('error', ignore);
    report(error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError({ reason: error }) : error);
  });
}

const destroy = (stream, reason) => require('./life.js').destroyStream(stream, reason);

function readableToWeb(stream, { strategy = undefined } = {}) {
  const { readableObjectMode: holdsObjects, readableHighWaterMark: highWaterMark } = stream;
  let isCancelled = false;
  const start = (controller) => {
    watch(stream.pause(), (error) => (error ? controller.error(error) : isCancelled || controller.close()));
    stream.on('data', (chunk) => {
      if (isCancelled) return;
      controller.enqueue(holdsObjects || typeof chunk === 'string' ? chunk : new Uint8Array(chunk));
      if (controller.desiredSize <= 0) stream.pause();
    });
  };
  const cancel = (reason) => {
    isCancelled = true;
    destroy(stream, reason);
  };
  const size = (chunk) => (holdsObjects ? 1 : chunk.length);
  return new ReadableStream({ start, pull: () => void stream.resume(), cancel }, strategy ?? { highWaterMark, size });
}

function writableToWeb(stream) {
  /** @type {PromiseWithResolvers<unknown> | undefined} room, or the end */
  let awaited;
  const wait = () => (awaited = Promise.withResolvers()).promise;
  const start = (controller) => {
    stream.on('drain', () => awaited?.resolve(undefined));
    watch(stream, (error) => {
      if (error) awaited?.reject(error);
      else awaited?.resolve(undefined);
      controller.error(error ?? new AbortError());
    });
  };
  const write = (chunk) =>
    stream.write(chunk instanceof ArrayBuffer ? new Uint8Array(chunk) : chunk) ? undefined : wait();
  const close = () => (stream.writableEnded ? undefined : stream.end() && wait());
  const sink = { start, write, close, abort: (reason) => destroy(stream, reason) };
  return new WritableStream(sink, { highWaterMark: stream.writableHighWaterMark });
}

const duplexToWeb = (stream) => ({ writable: writableToWeb(stream), readable: readableToWeb(stream) });

/**
 * @param {any} Class the kind of stream that has the given sides
 * @param {{ readable?: any, writable?: any }} sides
 */
function fromWeb(Class, { readable, writable }, options) {
  const [reader, writer] = [readable?.getReader(), writable?.getWriter()];
  const open = new Set([reader, writer].filter(Boolean));
  const fail = (error) => destroy(stream, error);
  const stream = new Class({
    ...options,
    read: () => void reader.read().then(({ value, done }) => stream.push(done ? null : value), fail),
    write: (chunk, _, done) => void writer.ready.then(() => writer.write(chunk).then(() => done(), done), done),
    final: (done) => void writer.close().then(() => done(), done),
    destroy(error, done) {
      const endings = [...open].map((side) => (side === reader ? reader.cancel(error) : writer.abort(error)));
      const finishDestroying = () => done(error);
      if (endings.length === 0) return finishDestroying();
      (endings.length === 1 ? endings[0] : Promise.all(endings)).then(finishDestroying, finishDestroying);
    },
  });
  for (const side of open)
    side.closed.then(
      () => open.delete(side),
      (error) => open.delete(side) && fail(error),
    );
  return stream;
}

/** Node's stream for one of the web's, and anything else as it is. */
function asNodeStream(given) {
  const options = { objectMode: true, highWaterMark: 1 };
  if (given instanceof ReadableStream) return require('./readable.js').Readable.fromWeb(given, options);
  if (given instanceof WritableStream) return require('./writable.js').Writable.fromWeb(given, options);
  return require('./duplex.js').Duplex.fromWeb(given, options);
}

module.exports = {
  asNodeStream,
  duplexToWeb,
  fromWeb,
  readableToWeb,
  writableToWeb,
};
