'use strict';
// File streams. Opening, each read or write, and closing are a round trip each.

const { callable } = require('../util/callable.js');
const { isNode10 } = require('../errors/index.js');
const { Readable } = require('../stream/readable.js');
const { Writable } = require('../stream/writable.js');
const { buffers, optionsOf, pathOf } = require('./arguments.js');
const { runLater } = require('./running.js');
const { start } = require('./start.js');

/**
 * What a stream keeps to itself. `handle` is a FileHandle that it was given for a path.
 * @type {WeakMap<object, { autoClose: boolean, handle?: any, isBusy?: boolean, whenIdle?: () => void }>}
 */
const secrets = new WeakMap();

const secretsOf = (stream) => /** @type {any} */ (secrets.get(stream));

const ReadStream = callable(
  class ReadStream extends Readable {
    _read(size) {
      if (this.pending) return void this.once('open', () => this._read(size));
      const wanted = Math.min(size, this.end - (this.pos ?? this.bytesRead) + 1);
      if (wanted <= 0) return void this.push(null);
      request(this, 'read', [buffers().alloc(wanted), 0, wanted, this.pos], (error, [count, buffer] = []) => {
        if (error) return fail(this, error);
        this.bytesRead += count;
        if (this.pos !== undefined) this.pos += count;
        this.push(count > 0 ? buffer.subarray(0, count) : null);
      });
    }

    close(callback) {
      if (typeof callback === 'function') require('../stream/finished.js').finished(this, callback);
      this.destroy();
    }
  },
  (stream, path, given) => {
    const options = { highWaterMark: 64 * 1024, flags: 'r', ...optionsOf(given) };
    setUp(stream, Readable, path, options, 'end');
    Object.assign(stream, { end: options['end'] ?? Infinity, bytesRead: 0 });
  },
);

const WriteStream = callable(
  class WriteStream extends Writable {
    _write(bytes, encoding, done) {
      if (this.pending) return void this.once('open', () => this._write(bytes, encoding, done));
      request(this, 'write', [bytes, { position: this.pos }], (error) => {
        if (!error) this.bytesWritten += bytes.length;
        done(error);
      });
      if (this.pos !== undefined) this.pos += bytes.length;
    }

    _writev(writes, done) {
      this._write(buffers().concat(writes.map(({ chunk }) => chunk)), 'buffer', done);
    }

    close(callback) {
      if (callback && this.closed) return void require('../process/next-tick.js').nextTick(callback);
      if (callback) this.on('close', callback);
      if (!secretsOf(this).autoClose) this.on('finish', () => this.destroy());
      this.end();
    }
  },
  (stream, path, given) => {
    const { encoding, ...options } = { flags: 'w', encoding: undefined, ...optionsOf(given) };
    setUp(stream, Writable, path, { ...options, defaultEncoding: encoding }, 'finish');
    stream.bytesWritten = 0;
  },
);

for (const { prototype } of [ReadStream, WriteStream]) {
  Object.assign(prototype, { _construct: open, _destroy: destroy });
  Object.defineProperty(prototype, 'pending', {
    get() {
      return this.fd === null;
    },
  });
}

function setUp(stream, Parent, path, options, lastEvent) {
  const { autoClose = true, fd = null, flags, start: position } = options;
  const handle = typeof fd === 'object' ? fd : undefined;
  secrets.set(stream, { autoClose, handle });
  Object.assign(stream, {
    fd: handle?.fd ?? fd,
    path: fd === null ? pathOf(path) : undefined,
    flags,
    start: position,
    pos: position,
  });
  Reflect.apply(Parent, stream, [isNode10 ? { ...options, emitClose: false } : { ...options, autoDestroy: autoClose }]);
  if (!isNode10) return;
  stream._construct((error) => error && fail(stream, error));
  if (autoClose) stream.on(lastEvent, () => stream.destroy());
}

/** @this {any} */
function open(done) {
  if (!this.pending) return done();
  const opened = (error, fd) => {
    if (error) return done(error);
    this.fd = fd;
    done();
    this.emit('open', fd);
    this.emit('ready');
  };
  runLater(`${this.constructor.name} open`, start('open', [this.path, this.flags]), opened, '');
}

/** A stream that is destroyed meanwhile closes only once its request is back. */
function request(stream, name, args, callback) {
  const secret = secretsOf(stream);
  secret.isBusy = true;
  const back = (error, result) => {
    secret.isBusy = false;
    if (name === 'write' || !stream.destroyed) callback(error, result);
    if (!secret.isBusy) secret.whenIdle?.();
    secret.whenIdle = undefined;
  };
  const listener = name === 'read' ? (stream.listeners('data')[0]?.name ?? '') : '';
  runLater(`${stream.constructor.name} ${name}`, start(name, [stream.fd, ...args]), back, listener);
}

/** @this {any} */
function destroy(reason, done) {
  const secret = secretsOf(this);
  const retry = () => this._destroy(reason, done);
  if (secret.isBusy) return void (secret.whenIdle = retry);
  if (this.pending) return isNode10 ? void this.once('open', retry) : done(reason);
  const closed = (error) => {
    done(error ?? reason);
    if (isNode10 && !error) this.emit('close');
  };
  const { fd } = this;
  this.fd = null;
  if (secret.handle) secret.handle.close().then(() => closed(null), closed);
  else runLater(`${this.constructor.name} close`, start('close', [fd]), closed, '');
}

function fail(stream, error) {
  const { autoClose } = secretsOf(stream);
  if (autoClose) stream.destroy(isNode10 ? undefined : error);
  if (!autoClose || isNode10) stream.emit('error', error);
}

module.exports = { ReadStream, WriteStream };
