'use strict';
// `Stream`, and what Readable and Writable both put on top of it.

const { mark } = require('host:audit');
const { callable } = require('../util/callable.js');
const { noteWhenShown } = require('../util/own-fields.js');
const { AbortError, checkSignal } = require('../errors/index.js');
const EventEmitter = require('../events/index.js');
const { Life, lifeOf } = require('./life.js');

const audit = mark && require('./audit.js');

const Stream = callable(
  class Stream extends EventEmitter {
    pipe(destination, options) {
      return require('./old-pipe.js').pipe(this, destination, options);
    }
  },
  (stream, options) => Reflect.apply(EventEmitter, stream, [options]),
);

noteWhenShown(Stream);

/**
 * Sets a stream up.
 * @param {any} stream
 * @param {Record<string, any> | undefined} given the constructor's options
 * @param {((life: Life, options: Record<string, any>) => void)[]} sides each adds a side to it
 */
function setUpStream(stream, given, ...sides) {
  const options = given ?? {};
  Reflect.apply(Stream, stream, [options]);
  const life = new Life(stream, options);
  for (const addSide of sides) addSide(life, options);
  adoptMethods(stream, options, 'destroy', 'construct');
  if (options.signal) addAbortSignal(options.signal, stream);
  audit?.made(stream);
  life.construct();
}

/** An option such as `read` stands for the method `_read`. */
function adoptMethods(stream, options, ...names) {
  for (const name of names) if (typeof options?.[name] === 'function') stream[`_${name}`] = options[name];
}

function addAbortSignal(signal, stream) {
  checkSignal(signal, 'signal');
  require('./finished.js').checkStream(stream);
  const destroy = () => stream.destroy(new AbortError(signal));
  if (signal.aborted) {
    destroy();
    return stream;
  }
  signal.addEventListener('abort', destroy, { once: true });
  require('./finished.js').finished(stream, () => signal.removeEventListener('abort', destroy));
  return stream;
}

/** @type {ThisType<any> & object} */
const lifeMembers = {
  destroy(error, callback) {
    this._writableState?.abandon();
    lifeOf(this)?.destroy(error, callback);
    return this;
  },

  _destroy(error, callback) {
    callback(error);
  },

  get destroyed() {
    return lifeOf(this)?.destroyed ?? false;
  },

  set destroyed(destroyed) {
    Object.assign(lifeOf(this) ?? {}, { destroyed });
  },

  get closed() {
    return lifeOf(this)?.closed ?? false;
  },

  get errored() {
    return lifeOf(this)?.errored ?? null;
  },

  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },

  [Symbol.asyncDispose]() {
    const reason = this.readableEnded || this.writableFinished ? null : new AbortError();
    this.destroy(reason);
    const closed = new Promise((resolve, reject) => {
      require('./finished.js').finished(this, (error) => (error && error !== reason ? reject(error) : resolve(null)));
    });
    return closed.then(function disposed() {});
  },
};

/**
 * Copies methods and accessors onto a prototype, apart from those that it has.
 * @param {object} prototype
 * @param {object} members
 */
function mixIn(prototype, members) {
  for (const key of Reflect.ownKeys(members)) {
    const descriptor = { ...Object.getOwnPropertyDescriptor(members, key) };
    if (key in prototype) continue;
    Object.defineProperty(prototype, key, { ...descriptor, enumerable: !descriptor.get });
  }
}

/**
 * Adds a getter for each entry, which is given the state of one side.
 * @param {object} prototype
 * @param {string} side `_readableState` or `_writableState`
 * @param {Record<string, (state: any) => unknown>} getters
 */
function exposeState(prototype, side, getters) {
  for (const [name, read] of Object.entries(getters)) {
    Object.defineProperty(prototype, name, {
      get() {
        return this[side] && read(this[side]);
      },
      configurable: true,
    });
  }
}

module.exports = { Stream, addAbortSignal, adoptMethods, exposeState, lifeMembers, mixIn, setUpStream };
