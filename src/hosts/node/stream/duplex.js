'use strict';
// Streams with both sides: Duplex, Transform and PassThrough.

const { mark } = require('host:audit');
const { callable } = require('../util/callable.js');
const { isNode10 } = require('../errors/index.js');
const { nextTick } = require('../process/next-tick.js');
const { adoptMethods, mixIn, setUpStream } = require('./base.js');
const errors = require('./errors.js');
const { Readable, addReadSide } = require('./readable.js');
const { Writable, addWriteSide } = require('./writable.js');

const audit = mark && require('./audit.js');

const Duplex = callable(class Duplex extends Readable {}, setUpDuplex);
mixIn(Duplex.prototype, Writable.prototype);
Duplex.from = (body) => require('./compose.js').duplexFrom(body);
Duplex.fromWeb = (pair, options) => require('./web.js').fromWeb(Duplex, pair, options);
Duplex.toWeb = (stream) => require('./web.js').duplexToWeb(stream);

function setUpDuplex(stream, options) {
  setUpStream(stream, options, addReadSide, addWriteSide);
  stream.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) {
    Object.assign(stream._readableState, { readable: false, ended: true, endEmitted: true });
  }
  if (options?.writable === false) {
    Object.assign(stream._writableState, { writable: false, ending: true, ended: true, finished: true });
  }
}

/**
 * What each Transform will do next, once its readable side has room.
 * @type {WeakMap<object, () => void>}
 */
const heldBack = new WeakMap();

const Transform = callable(
  class Transform extends Duplex {
    _transform(_chunk, _encoding, _callback) {
      throw errors.notImplemented('_transform');
    }

    _write(chunk, encoding, callback) {
      (isNode10 ? transformWhenThereIsRoom : transformThenWaitForRoom)(this, chunk, encoding, callback);
    }

    _read() {
      const proceed = heldBack.get(this);
      heldBack.delete(this);
      audit?.holdsBack(this, false);
      proceed?.();
    }
  },
  setUpTransform,
);

if (!isNode10) Object.assign(Transform.prototype, { _final: flushAndEnd });

function setUpTransform(stream, options) {
  setUpDuplex(stream, options);
  Object.assign(stream._readableState, { sync: false, needReadable: isNode10 });
  adoptMethods(stream, options, 'transform', 'flush');
  stream.on('prefinish', function prefinish() {
    if (stream._final !== flushAndEnd)
      flushAndEnd.call(stream, (error) => error && stream._readableState.life.fail(error));
  });
}

function transformThenWaitForRoom(stream, chunk, encoding, callback) {
  const output = stream._readableState;
  const lengthBefore = output.length;
  stream._transform(chunk, encoding, (error, result) => {
    if (error) return callback(error);
    if (result != null) stream.push(result);
    if (output.ended) return nextTick(callback);
    const isFull = output.length !== lengthBefore && output.length >= output.highWaterMark;
    if (isFull && !stream._writableState.ended) holdBack(stream, callback);
    else callback();
  });
}

function transformWhenThereIsRoom(stream, chunk, encoding, callback) {
  const output = stream._readableState;
  const transform = () => {
    stream._transform(chunk, encoding, (error, result) => {
      if (result != null) stream.push(result);
      callback(error);
      output.reading = false;
    });
  };
  if (output.needReadable || output.reading || output.length < output.highWaterMark) transform();
  else holdBack(stream, transform);
}

function holdBack(stream, proceed) {
  heldBack.set(stream, proceed);
  audit?.holdsBack(stream, true);
}

function flushAndEnd(callback) {
  const end = (error, result) => {
    if (error) return callback(error);
    if (result != null) this.push(result);
    this.push(null);
    callback();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(end);
  else end();
}

const PassThrough = callable(
  class PassThrough extends Transform {
    _transform(chunk, _encoding, callback) {
      callback(null, chunk);
    }
  },
  setUpTransform,
);

module.exports = { Duplex, PassThrough, Transform };
