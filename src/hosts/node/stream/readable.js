'use strict';

const { callable } = require('../util/callable.js');
const { checkOptions, isNode10 } = require('../errors/index.js');
const { Stream, addAbortSignal, adoptMethods, exposeState, lifeMembers, mixIn, setUpStream } = require('./base.js');
const errors = require('./errors.js');
const { ReadableState } = require('./read-side.js');

const HELPERS = ['drop', 'every', 'filter', 'find', 'flatMap', 'forEach', 'map', 'reduce', 'some', 'take', 'toArray'];

/** @returns {ReadableState} */
const stateOf = (stream) => stream._readableState;

const Readable = callable(
  class Readable extends Stream {
    _read(_size) {
      throw errors.notImplemented('_read');
    }

    read(size = NaN) {
      return stateOf(this).read(Math.trunc(size));
    }

    push(chunk, encoding = undefined) {
      return stateOf(this).push(chunk, encoding);
    }

    unshift(chunk, encoding = undefined) {
      return stateOf(this).unshift(chunk, encoding);
    }

    setEncoding(encoding) {
      stateOf(this).setEncoding(encoding);
      return this;
    }

    resume() {
      stateOf(this).resume();
      return this;
    }

    pause() {
      stateOf(this).pause();
      return this;
    }

    isPaused() {
      return stateOf(this).paused === true || stateOf(this).flowing === false;
    }

    pipe(destination, options = undefined) {
      return require('./pipe.js').pipe(this, destination, options);
    }

    unpipe(destination = undefined) {
      require('./pipe.js').unpipe(this, destination);
      return this;
    }

    on(type, listener) {
      super.on(type, listener);
      const state = stateOf(this);
      if (type === 'readable') state.listenForReadable();
      if (type !== 'data') return this;
      state.readableListening ||= this.listenerCount('readable') > 0;
      return state.flowing === false ? this : this.resume();
    }

    removeListener(type, listener) {
      super.removeListener(type, listener);
      if (type === 'readable') stateOf(this).reconsiderListeners();
      return this;
    }

    removeAllListeners(...types) {
      Reflect.apply(super.removeAllListeners, this, types);
      if (types[0] === 'readable') stateOf(this).reconsiderListeners();
      return this;
    }

    /** Feeds this stream from one that only emits `data` and `end`. */
    wrap(source) {
      source.on('data', (chunk) => this.push(chunk) || source.pause?.());
      source.on('end', () => this.push(null));
      source.on('error', (error) => stateOf(this).life.fail(error));
      source.on('close', () => this.destroy());
      this._read = () => source.resume?.();
      return this;
    }

    iterator(options = undefined) {
      return require('./iterate.js').iterate(this, options);
    }

    [Symbol.asyncIterator]() {
      return require('./iterate.js').iterate(this);
    }

    get readable() {
      const state = stateOf(this);
      return (
        Boolean(state) &&
        state.readable !== false &&
        !state.endEmitted &&
        !state.life.destroyed &&
        !state.life.errorEmitted
      );
    }

    set readable(value) {
      if (stateOf(this)) stateOf(this).readable = Boolean(value);
    }
  },
  (stream, options) => setUpStream(stream, options, addReadSide),
);

function addReadSide(life, options) {
  life.stream._readableState = new ReadableState(life, options);
  adoptMethods(life.stream, options, 'read');
}

const prototype = /** @type {Record<string, any>} */ (Readable.prototype);
Object.assign(prototype, { addListener: prototype.on, off: prototype.removeListener });
mixIn(prototype, lifeMembers);
exposeState(prototype, '_readableState', {
  readableAborted: ({ readable, life, endEmitted }) =>
    readable !== false && (life.destroyed || !!life.errored) && !endEmitted,
  readableBuffer: (state) => state.buffer.toArray(),
  readableDidRead: (state) => state.dataEmitted,
  readableEncoding: (state) => state.encoding,
  readableEnded: (state) => state.endEmitted,
  readableFlowing: (state) => state.flowing,
  readableHighWaterMark: (state) => state.highWaterMark,
  readableLength: (state) => state.length,
  readableObjectMode: (state) => state.objectMode,
});
if (isNode10)
  require('../node10/index.js').keepFromProgram(
    prototype,
    'closed errored readableAborted readableDidRead readableEncoding readableEnded readableObjectMode',
  );
for (const name of isNode10 ? [] : HELPERS) {
  prototype[name] = function (...args) {
    const result = require('./helpers.js')[name](this, ...args);
    return result instanceof Promise ? result : Readable.from(result);
  };
}
prototype.compose = function compose(stream, options) {
  checkOptions(options);
  const composed = require('./compose.js').compose(this, stream);
  return options?.signal ? addAbortSignal(options.signal, composed) : composed;
};

Readable.from = (iterable, options) => require('./from.js').from(iterable, options);
Readable.fromWeb = (readable, options) => require('./web.js').fromWeb(Readable, { readable }, options);
Readable.toWeb = (stream, options) => require('./web.js').readableToWeb(stream, options);

module.exports = { Readable, addReadSide };
