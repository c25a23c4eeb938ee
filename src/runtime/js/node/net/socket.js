'use strict';
// `net.Socket`. Connecting and reading end in poll, `end()` in pending, and `close` comes in the
// close phase. A write that the kernel takes whole calls back in a tick.

const { unsupported } = require('host:core');
const { hold, inClosing, inPending, release } = require('host:io');
const { callable } = require('../callable.js');
const { coded, isNode10 } = require('../errors.js');
const { bytesOf, textOf } = require('../fs/arguments.js');
const { Handle } = require('../handle.js');
const { nextTick } = require('../next-tick.js');
const { Duplex } = require('../stream/duplex.js');
const timers = require('../timers.js');
const { LOOPBACK, addressAndCallback, checkPort, ipVersion, isLocal, systemError } = require('./addresses.js');
const { Wire, freePort, listeners } = require('./wire.js');

/**
 * @typedef {object} Link
 * @property {Handle} handle
 * @property {Wire} [wire]
 * @property {boolean} [isReading]
 * @property {boolean} [hasEnded] the end of the input has been read
 * @property {boolean} [resets]
 * @property {() => void} [cancelPoll] there is a job for it in the poll queue
 * @property {Function} [afterWrite] a write is waiting for room
 * @property {() => void} [afterDestroy]
 * @property {() => string} [readerName] the user's callback that the input will reach
 * @property {any} [timer]
 */

/** @type {WeakMap<object, Link>} */
const links = new WeakMap();

const linkOf = (socket) => /** @type {Link} */ (links.get(socket));

/** The name of the newest listener for the event, which is the user's if any is. */
const listenerName = (emitter, event) => emitter.listeners(event).at(-1)?.name ?? '';

const sideOf = (socket) => (socket.server ? 'server socket' : 'client');

const Socket = callable(
  class Socket extends Duplex {
    connect(...args) {
      const [options, callback] = addressAndCallback(args);
      const host = options.host ?? 'localhost';
      if (callback) this.once('connect', callback);
      if (options.timeout) this.setTimeout(options.timeout);
      if (!options.path && !isLocal(host)) unsupported(`a network connection to ${host}`);
      const port = options.path ?? checkPort(options.port);
      this.connecting = true;
      const connect = () => dial(this, options.path ? { address: port } : { address: ipVersion(host) ? host : LOOPBACK, port });
      if (options.path) connect();
      else if (ipVersion(host)) nextTick(connect);
      else require('../dns.js').lookup(host, connect);
      return this;
    }

    _read(size) {
      const link = linkOf(this);
      if (this.pending) return void this.once('connect', () => this._read(size));
      link.isReading = !link.hasEnded;
      watch(this);
    }

    write(...args) {
      if (!linkOf(this).hasEnded || this.allowHalfOpen || !this.writableEnded) return super.write(...args);
      const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
      if (typeof args.at(-1) === 'function') nextTick(args.at(-1), error);
      this.destroy(error);
      return false;
    }

    _write(chunk, encoding, done) {
      const link = linkOf(this);
      if (this.connecting) return writeWhenConnected(this, chunk, encoding, done);
      if (!link.wire) return done(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
      const bytes = bytesOf(chunk);
      link.timer?.refresh();
      const failure = link.wire.write(bytes);
      if (failure) return done(systemError('write', failure));
      this.bytesWritten += bytes.length;
      if (link.wire.isWritable) return done();
      link.afterWrite = done;
      watch(this);
    }

    _final(done) {
      const { wire, handle } = linkOf(this);
      if (this.connecting) return void this.once('connect', () => this._final(done));
      if (!wire) return isNode10 ? undefined : done();
      const name = listenerName(this, 'finish');
      const shutDown = () => {
        handle.enter();
        wire.shutDown();
        if (!this.destroyed) done();
      };
      if (!isNode10) return inPending('socket.end', name, shutDown);
      const held = hold('socket.end');
      handle.inPoll('socket.end', name, () => {
        release(held);
        shutDown();
        if (this._readableState.ended) this.destroy();
      });
    }

    _destroy(error, done) {
      const link = linkOf(this);
      const wasInUse = this.connecting || link.wire;
      this.connecting = link.isReading = link.handle.isActive = false;
      timers.clearTimeout(link.timer);
      link.cancelPoll?.();
      link.wire?.close({ reset: link.resets });
      const emitClose = () => {
        link.handle.enter();
        this.emit('close', Boolean(error));
      };
      if (wasInUse) inClosing(`${sideOf(this)} close`, listenerName(this, 'close'), emitClose);
      Object.assign(link, { wire: undefined, timer: undefined });
      done(error);
      if (!wasInUse) nextTick(emitClose);
      link.afterDestroy?.();
    }

    get pending() {
      return this.connecting || !linkOf(this).wire;
    }

    get readyState() {
      if (this.connecting) return 'opening';
      return this.readable ? (this.writable ? 'open' : 'readOnly') : this.writable ? 'writeOnly' : 'closed';
    }

    get bufferSize() {
      return this.writableLength;
    }

    address() {
      return this.localAddress ? { address: this.localAddress, family: this.remoteFamily, port: this.localPort } : {};
    }

    destroySoon() {
      if (this.writable) this.end();
      if (this._writableState.finished) this.destroy();
      else this.once('finish', this.destroy);
    }

    resetAndDestroy() {
      linkOf(this).resets = true;
      return this.destroy();
    }

    setTimeout(ms, callback = undefined) {
      const link = linkOf(this);
      const socketTimeout = () => this.emit('timeout');
      timers.clearTimeout(link.timer);
      link.timer = ms > 0 && !this.destroyed ? timers.setTimeout(socketTimeout, ms).unref() : undefined;
      if (callback) this[ms > 0 ? 'once' : 'removeListener']('timeout', callback);
      this.timeout = ms;
      return this;
    }

    setKeepAlive() {
      return this;
    }

    setNoDelay() {
      return this;
    }

    ref() {
      linkOf(this).handle.isRef = true;
      return this;
    }

    unref() {
      linkOf(this).handle.isRef = false;
      return this;
    }
  },
  (socket, options) => {
    links.set(socket, { handle: new Handle('net.Socket') });
    const { allowHalfOpen = false, highWaterMark, signal } = options ?? {};
    // Node 10's Duplex would end a tick later than its Socket does.
    Reflect.apply(Duplex, socket, [{ allowHalfOpen: allowHalfOpen || isNode10, highWaterMark, signal, emitClose: false }]);
    Object.assign(socket, { connecting: false, bytesRead: 0, bytesWritten: 0 });
    if (!isNode10) return;
    socket.on('end', () => {
      if (!allowHalfOpen) socket.end();
      if (!socket.writable && socket.writableLength === 0) socket.destroy();
    });
  },
);

/** The kernel completes the handshake at once. Each side learns of it in its next poll. */
function dial(socket, remote) {
  if (socket.destroyed) return;
  const accept = listeners.get(remote.port ?? remote.address);
  const [near, far] = Wire.pair();
  const local = { address: remote.address, port: freePort() };
  accept?.(far, local);
  const refusal = accept ? undefined : systemError('connect', remote.port === undefined ? 'ENOENT' : 'ECONNREFUSED', remote);
  connectThrough(socket, near, { local, remote }, refusal);
}

/**
 * @param {any} socket
 * @param {Wire} wire
 * @param {Record<'local' | 'remote', { address: string, port?: number }>} ends
 * @param {Error} [refusal]
 */
function connectThrough(socket, wire, ends, refusal = undefined) {
  const link = linkOf(socket);
  link.wire = wire;
  socket.connecting = link.handle.isActive = true;
  link.cancelPoll = link.handle.inPoll('client connect', listenerName(socket, 'connect'), () => {
    link.cancelPoll = undefined;
    socket.connecting = link.handle.isActive = false;
    if (refusal) return void socket.destroy(refusal);
    attach(socket, wire, ends);
    link.timer?.refresh();
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  });
}

/** Gives a socket its connection. */
function attach(socket, wire, { local, remote }) {
  linkOf(socket).wire = wire;
  wire.onChange = () => watch(socket);
  Object.assign(socket, {
    localAddress: local.address,
    localPort: local.port,
    remoteAddress: remote.address,
    remoteFamily: `IPv${ipVersion(remote.address)}`,
    remotePort: remote.port,
  });
}

/** Puts the socket in the poll queue, if what it waits for is ready. */
function watch(socket) {
  const link = linkOf(socket);
  const { wire, handle, isReading, afterWrite } = link;
  if (!wire || socket.connecting) return;
  handle.isActive = Boolean(isReading || afterWrite);
  if (link.cancelPoll) return;
  const canRead = isReading && wire.isReadable;
  if (!canRead && !(afterWrite && wire.isWritable)) return;
  const event = !canRead ? 'drain' : wire.unread > 0 ? 'data' : 'end';
  const name = (event === 'data' && link.readerName?.()) || listenerName(socket, event);
  link.cancelPoll = handle.inPoll(`${sideOf(socket)} ${event}`, name, () => {
    link.cancelPoll = undefined;
    link.timer?.refresh();
    try {
      if (canRead) return receive(socket, link, wire);
      link.afterWrite = undefined;
      afterWrite?.();
    } finally {
      watch(socket);
    }
  });
}

function receive(socket, link, wire) {
  if (wire.unread > 0) {
    const bytes = wire.read();
    socket.bytesRead += bytes.length;
    if (!socket.push(textOf(bytes))) link.isReading = false;
    return;
  }
  Object.assign(link, { isReading: false, hasEnded: true });
  if (wire.isReset) return void socket.destroy(systemError('read', 'ECONNRESET'));
  socket.push(null);
  socket.read(0);
}

function writeWhenConnected(socket, chunk, encoding, done) {
  const giveUp = () => done(coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
  if (!isNode10) socket.once('close', giveUp);
  socket.once('connect', () => socket.off('close', giveUp)._write(chunk, encoding, done));
}

module.exports = { Socket, attach, connectThrough, linkOf, listenerName };
