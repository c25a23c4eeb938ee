'use strict';
// `net.Server`. Connections are accepted in poll; `listening` and `close` are ticks.

const { callable } = require('../util/callable.js');
const { noteWhenShown } = require('../util/own-fields.js');
const { coded, isNode10 } = require('../errors/index.js');
const EventEmitter = require('../events/index.js');
const { Handle } = require('../io/handle.js');
const { nextTick } = require('../process/next-tick.js');
const { addressAndCallback, checkPort, ipVersion, systemError } = require('./addresses.js');
const { Socket, attach, linkOf, listenerName } = require('./socket.js');
const { freePort, listeners } = require('./wire.js');

/**
 * @typedef {object} State
 * @property {Handle} handle
 * @property {Record<string, any>} options
 * @property {{ address: string, port?: number }} [bound]
 * @property {{ wire: import('./wire.js').Wire, from: { address: string, port: number }, cancel?: () => void }[]} backlog
 * @property {number} connections
 * @property {number} attempt counts `listen` and `close`, so that a later one overrules a lookup
 */

/** @type {WeakMap<object, State>} */
const states = new WeakMap();

const stateOf = (server) => /** @type {State} */ (states.get(server));

const Server = callable(
  class Server extends EventEmitter {
    listen(...args) {
      const [options, callback] = addressAndCallback(args);
      const state = stateOf(this);
      if (state.bound)
        throw coded(
          Error,
          'ERR_SERVER_ALREADY_LISTEN',
          'Listen method has been called more than once without closing.',
        );
      if (callback) this.once('listening', callback);
      options.signal?.addEventListener('abort', () => this.close(), { once: true });
      const [port, attempt] = [checkPort(options.port ?? 0, 'options.port'), ++state.attempt];
      const bindTo = (_, address) => attempt === state.attempt && bind(this, { address, port: port || freePort() });
      if (options.path) bind(this, { address: options.path });
      else if (options.host) require('../dns/index.js').lookup(options.host, bindTo);
      else bindTo(null, '::');
      return this;
    }

    close(callback) {
      const state = stateOf(this);
      const { bound } = state;
      state.attempt++;
      if (typeof callback === 'function') {
        this.once(
          'close',
          bound ? callback : () => callback(coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.')),
        );
      }
      if (bound) listeners.set(bound.port ?? bound.address, undefined);
      for (const { wire, cancel } of state.backlog.splice(0)) {
        cancel?.();
        wire.close({ reset: true });
      }
      state.bound = undefined;
      state.handle.close();
      closeIfDrained(this);
      return this;
    }

    address() {
      const { bound } = stateOf(this);
      if (bound?.port === undefined) return bound?.address ?? null;
      return { address: bound.address, family: `IPv${ipVersion(bound.address)}`, port: bound.port };
    }

    get listening() {
      return Boolean(stateOf(this).bound);
    }

    getConnections(callback) {
      nextTick(callback, null, stateOf(this).connections);
      return this;
    }

    ref() {
      stateOf(this).handle.isRef = true;
      return this;
    }

    unref() {
      stateOf(this).handle.isRef = false;
      return this;
    }

    [Symbol.asyncDispose]() {
      return new Promise((resolve) => (this.listening ? this.close(resolve) : resolve(undefined)));
    }
  },
  (server, ...args) => {
    const options = typeof args[0] === 'object' ? { ...args[0] } : {};
    Reflect.apply(EventEmitter, server, []);
    states.set(server, {
      handle: new Handle(options.handleName ?? 'net.Server'),
      options,
      backlog: [],
      connections: 0,
      attempt: 0,
    });
    if (typeof args.at(-1) === 'function') server.on('connection', args.at(-1));
  },
);

function bind(server, where) {
  const state = stateOf(server);
  const key = where.port ?? where.address;
  if (listeners.get(key)) {
    return nextTick(function emitError() {
      server.emit('error', systemError('listen', 'EADDRINUSE', where));
    });
  }
  listeners.set(key, (wire, from) => {
    state.backlog.push({ wire, from });
    watch(server);
  });
  [state.bound, state.handle.isActive] = [where, true];
  nextTick(function emitListening() {
    if (server.listening) server.emit('listening');
  });
}

/** libuv accepts one connection a turn. Node 10's accepted all that were waiting. */
function watch(server) {
  const { backlog, handle } = stateOf(server);
  const next = isNode10 ? backlog.at(-1) : backlog[0];
  if (next)
    next.cancel ??= handle.inPoll('server connection', listenerName(server, 'connection'), () => accept(server));
}

function accept(server) {
  const state = stateOf(server);
  const { wire, from } = /** @type {State['backlog'][0]} */ (state.backlog.shift());
  watch(server);
  if (state.connections >= server.maxConnections) {
    server.emit('drop');
    return wire.close();
  }
  const socket = Object.assign(new Socket(state.options), { server });
  const address =
    state.bound?.address === '::' && ipVersion(from.address) === 4 ? `::ffff:${from.address}` : from.address;
  attach(socket, wire, { local: { address, port: state.bound?.port }, remote: { ...from, address } });
  state.connections++;
  linkOf(socket).afterDestroy = () => {
    state.connections--;
    closeIfDrained(server);
  };
  if (state.options.pauseOnConnect) socket.pause();
  else socket.read(0);
  server.emit('connection', socket);
}

function closeIfDrained(server) {
  if (server.listening || stateOf(server).connections > 0) return;
  nextTick(function emitClose() {
    server.emit('close');
  });
}

noteWhenShown(Server);

module.exports = { Server };
