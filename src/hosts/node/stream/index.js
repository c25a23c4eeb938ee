'use strict';
// `node:stream`.

const { Stream, addAbortSignal } = require('./base.js');
const { Duplex, PassThrough, Transform } = require('./duplex.js');
const { defaultMark, destroyStream, setDefaultMark } = require('./life.js');
const { Readable } = require('./readable.js');
const { Writable } = require('./writable.js');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

const promises = {
  finished: (...args) => Reflect.apply(require('./promises.js').finished, undefined, args),
  pipeline: (...args) => require('./promises.js').pipeline(...args),
};

function finished(stream, options, callback) {
  return require('./finished.js').finished(stream, options, callback);
}

const insideOfWeb = (stream) => require('./finished.js').insideOfWeb(stream);

function pipeline(...stages) {
  return require('./pipeline.js').pipeline(...stages);
}

/** @param {'readable' | 'writable'} state */
function isIn(state, stream) {
  const inside = insideOfWeb(stream);
  return inside ? inside.state === state : (stream[state] ?? null);
}

const members = {
  Duplex,
  PassThrough,
  Readable,
  Stream,
  Transform,
  Writable,
  addAbortSignal,
  compose: (...stages) => require('./compose.js').compose(...stages),
  destroy: destroyStream,
  duplexPair: (options) => require('./compose.js').duplexPair(options),
  finished: Object.assign(finished, { [PROMISIFIED]: promises.finished }),
  getDefaultHighWaterMark: defaultMark,
  isDestroyed: (stream) => Boolean(stream.destroyed),
  isDisturbed: (stream) =>
    insideOfWeb(stream)?.isDisturbed ?? Boolean(stream.readableDidRead || stream.readableAborted),
  isErrored: (stream) => insideOfWeb(stream)?.state === 'errored' || Boolean(stream.errored),
  isReadable: (stream) => isIn('readable', stream),
  isWritable: (stream) => isIn('writable', stream),
  pipeline: Object.assign(pipeline, { [PROMISIFIED]: promises.pipeline }),
  promises,
  setDefaultHighWaterMark: setDefaultMark,
};

module.exports = Object.assign(Stream, members);
