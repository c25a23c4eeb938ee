'use strict';

const { callable } = require('../util/callable.js');
const { isNode10 } = require('../errors/index.js');
const { Stream, adoptMethods, exposeState, lifeMembers, mixIn, setUpStream } = require('./base.js');
const errors = require('./errors.js');

const { WritableState } = isNode10 ? require('./write-side-node10.js') : require('./write-side.js');

/** @returns {import('./write-side.js').WritableState} */
const stateOf = (stream) => stream._writableState;

const Writable = callable(
  class Writable extends Stream {
    _write(chunk, encoding, callback) {
      if (!this._writev) throw errors.notImplemented('_write');
      this._writev([{ chunk, encoding }], callback);
    }

    write(chunk, ...rest) {
      return stateOf(this).write(chunk, ...encodingAndCallback(rest)) === true;
    }

    end(...args) {
      const state = stateOf(this);
      const chunk = typeof args[0] === 'function' ? undefined : args.shift();
      const [encoding, callback] = encodingAndCallback(args);
      const written =
        chunk == null || (isNode10 ? this.write(chunk, encoding) : state.write(chunk, encoding, undefined));
      if (state.corked) {
        state.corked = 1;
        this.uncork();
      }
      state.end(written instanceof Error ? written : undefined, callback);
      return this;
    }

    cork() {
      stateOf(this).corked++;
    }

    uncork() {
      stateOf(this).uncork();
    }

    setDefaultEncoding(encoding) {
      stateOf(this).defaultEncoding = encoding;
      return this;
    }

    pipe() {
      stateOf(this).life.fail(errors.cannotPipe());
    }

    get writable() {
      const state = stateOf(this);
      if (isNode10) return Boolean(state) && state.writable !== false && !state.ended;
      return Boolean(state) && state.writable !== false && !state.ending && !state.life.destroyed && !state.isFailed;
    }

    set writable(value) {
      if (stateOf(this)) stateOf(this).writable = Boolean(value);
    }
  },
  (stream, options) => setUpStream(stream, options, addWriteSide),
);

function addWriteSide(life, options) {
  life.stream._writableState = new WritableState(life, options);
  adoptMethods(life.stream, options, 'write', 'writev', 'final');
}

/** @returns {[string | undefined, Function | undefined]} */
function encodingAndCallback(args) {
  const [encoding, callback] = args;
  if (typeof encoding === 'function') return [undefined, encoding];
  return [encoding, typeof callback === 'function' ? callback : undefined];
}

mixIn(Writable.prototype, lifeMembers);
exposeState(Writable.prototype, '_writableState', {
  writableAborted: ({ writable, life, finished }) =>
    writable !== false && (life.destroyed || !!life.errored) && !finished,
  writableBuffer: (state) => state.getBuffer(),
  writableCorked: (state) => state.corked,
  writableEnded: (state) => state.ending,
  writableFinished: (state) => state.finished,
  writableHighWaterMark: (state) => state.highWaterMark,
  writableLength: (state) => state.length,
  writableNeedDrain: (state) => state.needDrain && !state.ending && !state.life.destroyed,
  writableObjectMode: (state) => state.objectMode,
});
Writable.fromWeb = (writable, options) => require('./web.js').fromWeb(Writable, { writable }, options);
Writable.toWeb = (stream) => require('./web.js').writableToWeb(stream);
if (isNode10)
  require('../node10/index.js').keepFromProgram(
    Writable.prototype,
    'closed errored writableAborted writableCorked writableEnded writableFinished writableNeedDrain writableObjectMode',
  );

// A Duplex inherits from Readable alone, yet is a Writable too.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    const inherits = Object.prototype.isPrototypeOf.call(this.prototype, object);
    return inherits || (this === Writable && object?._writableState instanceof WritableState);
  },
});

module.exports = { Writable, addWriteSide };
