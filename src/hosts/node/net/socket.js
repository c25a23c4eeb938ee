'use strict';
// `net.Socket`. Connecting and reading end in poll, `end()` in pending, and `close` comes in the
// close phase. A write that the kernel takes whole calls back in a tick.

const { loopCount } = require('host:activity');
const { unsupported } = require('host:core');
const { inClosing, inPending, inPoll } = require('host:io');
const { callable } = require('../util/callable.js');
const { coded, isNode10 } = require('../errors/index.js');
const { bytesOf, textOf } = require('../fs/arguments.js');
const { Handle } = require('../io/handle.js');
const { nextTick } = require('../process/next-tick.js');
const { Duplex } = require('../stream/duplex.js');
const timers = require('../timers/index.js');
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
 * @property {Function} [afterShutdown] in Node 10, `end()` is waiting for poll
 * @property {number} [wroteInLap] in Node 10, a write makes the next pending phase visit the socket
 * @property {number} [bytesSent]
 * @property {number} [bytesUnderWay] of the write that `afterWrite` will finish
 * @property {boolean} [refusesWrites] in Node 10, after `end`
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
      const connect = () =>
        dial(this, options.path ? { address: port } : { address: ipVersion(host) ? host : LOOPBACK, port });
      if (options.path) connect();
      else if (ipVersion(host)) nextTick(connect);
      else require('../dns/index.js').lookup(host, connect);
      return this;
    }

    _read(size) {
      const link = linkOf(this);
      if (this.pending) return void this.once('connect', () => this._read(size));
      link.isReading = !link.hasEnded;
      watch(this);
    }

    write(...args) {
      if (!(isNode10 ? linkOf(this).refusesWrites : linkOf(this).hasEnded && !this.allowHalfOpen && this.writableEnded))
        return super.write(...args);
      const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
      if (isNode10) this.emit('error', error);
      if (typeof args.at(-1) === 'function') nextTick(args.at(-1), error);
      if (!isNode10) this.destroy(error);
      return false;
    }

    _write(chunk, encoding, done) {
      const link = linkOf(this);
      if (this.connecting) return writeWhenConnected(this, chunk, encoding, done);
      if (!link.wire) return done(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
      const bytes = bytesOf(chunk);
      link.timer?.refresh();
      const failure = link.wire.write(bytes);
      if (failure && isNode10) return void this.destroy(systemError('write', failure), done);
      if (failure) return done(systemError('write', failure));
      link.bytesSent = (link.bytesSent ?? 0) + bytes.length;
      if (isNode10) link.wroteInLap = loopCount();
      if (link.wire.isWritable) return done();
      [link.afterWrite, link.bytesUnderWay] = [done, chunk.length];
      watch(this);
    }

    _final(done) {
      const link = linkOf(this);
      const { wire, handle } = link;
      if (this.connecting) return void this.once('connect', () => this._final(done));
      if (!wire) return isNode10 ? undefined : done();
      if (isNode10) {
        link.afterShutdown = done;
        if (link.wroteInLap === loopCount())
          inPending('socket.end', listenerName(this, 'finish'), () => shutDown(this, link));
        return watch(this);
      }
      inPending('socket.end', listenerName(this, 'finish'), () => {
        handle.enter();
        wire.shutDown();
        if (!this.destroyed) done();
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
      const { afterShutdown } = link;
      if (wasInUse) inClosing(`${sideOf(this)} close`, listenerName(this, 'close'), emitClose);
      if (afterShutdown) inClosing('socket.end', listenerName(this, 'finish'), () => afterShutdown());
      if (isNode10) this.readable = this.writable = false;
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

    /** What still waits to be sent counts too. */
    get bytesWritten() {
      const { bytesSent = 0, afterWrite, bytesUnderWay = 0 } = linkOf(this);
      return bytesSent + this.writableLength - (afterWrite ? bytesUnderWay : 0);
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
    Reflect.apply(Duplex, socket, [
      { allowHalfOpen: allowHalfOpen || isNode10, highWaterMark, signal, emitClose: false },
    ]);
    Object.assign(socket, { connecting: false, bytesRead: 0 });
    if (!isNode10) return;
    socket.on('end', () => {
      linkOf(socket).refusesWrites = !allowHalfOpen;
      if (!allowHalfOpen && socket.writable) socket.end();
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
  const refusal = accept
    ? undefined
    : systemError('connect', remote.port === undefined ? 'ENOENT' : 'ECONNREFUSED', remote);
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
    localFamily: `IPv${ipVersion(local.address)}`,
    localPort: local.port,
    remoteAddress: remote.address,
    remoteFamily: `IPv${ipVersion(remote.address)}`,
    remotePort: remote.port,
  });
}

/** Puts the socket in the poll queue, if what it waits for is ready. */
function watch(socket) {
  const link = linkOf(socket);
  const { wire, handle, isReading, afterWrite, afterShutdown } = link;
  if (!wire || socket.connecting) return;
  handle.isActive = Boolean(isReading || afterWrite || afterShutdown);
  if (link.cancelPoll) return;
  const canRead = () => link.isReading && wire.isReadable;
  if (!canRead() && !afterShutdown && !(afterWrite && wire.isWritable)) return;
  const event = canRead() ? (wire.unread > 0 ? 'data' : 'end') : afterShutdown ? 'finish' : 'drain';
  const name = (event === 'data' && link.readerName?.()) || listenerName(socket, event);
  link.cancelPoll = handle.inPoll(event === 'finish' ? 'socket.end' : `${sideOf(socket)} ${event}`, name, () => {
    link.cancelPoll = undefined;
    link.timer?.refresh();
    try {
      if (link.afterShutdown)
        inPoll('socket.end', listenerName(socket, 'finish'), { isSequel: true }, () => shutDown(socket, link, true));
      if (event === 'drain') link.afterWrite = undefined;
      if (event === 'drain') afterWrite?.();
      else if (canRead() && (wire.unread > 0 || wire.endedInLap !== loopCount())) receive(socket, link, wire);
    } finally {
      watch(socket);
    }
  });
}

/** Node 10 does this in pending after a write, and else in poll, after the socket's input. */
function shutDown(socket, link, isInPoll = false) {
  const { wire, afterShutdown } = link;
  if (!wire || !afterShutdown) return;
  link.afterShutdown = undefined;
  link.handle.enter();
  link.cancelPoll?.();
  link.cancelPoll = undefined;
  if (isInPoll) wire.peer.endedInLap = loopCount();
  wire.shutDown();
  afterShutdown();
  if (socket._readableState.ended) socket.destroy();
  watch(socket);
}

function receive(socket, link, wire) {
  if (wire.unread > 0) {
    const bytes = wire.read();
    socket.bytesRead += bytes.length;
    if (!socket.push(textOf(bytes))) link.isReading = false;
    // Node 10 reads the end in the same poll, if both directions are shut.
    if (!isNode10 || wire.unread > 0 || !wire.hasEnded || !(wire.peer.hasEnded || wire.isReset)) return;
    wire.isReset = false;
    link.cancelPoll?.();
    link.cancelPoll = inPoll(`${sideOf(socket)} end`, listenerName(socket, 'end'), { isSequel: true }, () => {
      link.cancelPoll = undefined;
      if (link.isReading) receive(socket, link, wire);
      watch(socket);
    });
    return;
  }
  Object.assign(link, { isReading: false, hasEnded: true });
  if (wire.isReset) return void socket.destroy(systemError('read', 'ECONNRESET'));
  socket.push(null);
  socket.read(0);
}

function writeWhenConnected(socket, chunk, encoding, done) {
  const giveUp = () =>
    done(coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
  if (!isNode10) socket.once('close', giveUp);
  socket.once('connect', () => socket.off('close', giveUp)._write(chunk, encoding, done));
}

module.exports = { Socket, attach, connectThrough, linkOf, listenerName };
