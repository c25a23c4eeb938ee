'use strict';
// Connections for a client: new, kept alive from an earlier request, or to a simulated stranger.

const { inPoll } = require('host:io');
const { encodeUtf8 } = require('host:text');
const { hasChosenAnswer } = require('../../web/outside/responses.js');
const { callable } = require('../util/callable.js');
const { isNode10 } = require('../errors/index.js');
const EventEmitter = require('../events/index.js');
const { LOOPBACK, isLocal } = require('../net/addresses.js');
const { Socket, connectThrough } = require('../net/socket.js');
const { Wire, freePort, listeners } = require('../net/wire.js');

/** `(address, use) => void`: calls `use` with a socket, now or when one is free. */
const TAKE = Symbol('take');
/** `(socket) => void`: it has served its request, and could serve another. */
const GIVE_BACK = Symbol('giveBack');

/** @type {WeakMap<object, string>} */
const origins = new WeakMap();

const Agent = callable(
  class Agent extends EventEmitter {
    destroy() {
      for (const socket of [this.freeSockets, this.sockets].flatMap(Object.values).flat()) socket.destroy();
    }

    getName({ host = 'localhost', port = '' } = {}) {
      return `${host}:${port}:`;
    }

    createConnection(address) {
      return connect(address);
    }

    [TAKE](address, use) {
      const origin = this.getName(address);
      const busy = (this.sockets[origin] ??= []);
      const kept = this.freeSockets[origin]?.[this.scheduling === 'fifo' ? 'find' : 'findLast'](
        (socket) => socket.writable,
      );
      if (!kept && busy.length >= this.maxSockets) return void (this.requests[origin] ??= []).push([address, use]);
      const socket = kept?.ref() ?? this.createConnection(address).on('close', () => forget(this, socket));
      remove(this.freeSockets, origin, socket);
      origins.set(socket, origin);
      busy.push(socket);
      use(socket, Boolean(kept));
    }

    [GIVE_BACK](socket) {
      const origin = /** @type {string} */ (origins.get(socket));
      if (!socket.writable || !(this.keepAlive || this.requests[origin]?.length)) return void socket.destroy();
      remove(this.sockets, origin, socket);
      (this.freeSockets[origin] ??= []).push(socket.setTimeout(0).unref());
      serveNext(this, origin);
    }
  },
  (agent, options) => {
    const {
      keepAlive = false,
      maxSockets = Infinity,
      maxFreeSockets = 256,
      scheduling = isNode10 ? 'fifo' : 'lifo',
    } = options ?? {};
    Reflect.apply(EventEmitter, agent, []);
    Object.assign(agent, {
      options,
      keepAlive,
      maxSockets,
      maxFreeSockets,
      scheduling,
      sockets: {},
      freeSockets: {},
      requests: {},
    });
  },
);

function forget(agent, socket) {
  const origin = /** @type {string} */ (origins.get(socket));
  for (const list of [agent.sockets, agent.freeSockets]) remove(list, origin, socket);
  serveNext(agent, origin);
}

/** A request that waited for its socket is not told that it was used before. */
function serveNext(agent, origin) {
  const waiting = agent.requests[origin]?.[0];
  remove(agent.requests, origin, waiting);
  if (waiting) agent[TAKE](waiting[0], (socket) => waiting[1](socket, false));
}

/** An origin with nothing left has no list. */
function remove(lists, origin, item) {
  const list = lists[origin];
  if (list?.includes(item)) list.splice(list.indexOf(item), 1);
  if (list?.length === 0) delete lists[origin];
}

function connect({ host, port, socketPath, url }) {
  const socket = new Socket().on('error', () => {});
  const isOwn = isLocal(host) && (socketPath || listeners.has(Number(port)) || !hasChosenAnswer(url));
  if (isOwn) return socket.connect({ host, port, path: socketPath });
  const { delay, status, statusText, type, bytes } = require('../outside/stranger.js').strangersAnswer(url);
  const [near, far] = Wire.pair();
  let cancel;
  const answer = () => {
    cancel = () => {};
    if (!status) return far.close({ reset: true });
    const headers = `Content-Type: ${type}\r\nContent-Length: ${bytes.length}\r\nConnection: close`;
    far.write(encodeUtf8(`HTTP/1.1 ${status} ${statusText}\r\n${headers}\r\n\r\n`));
    far.write(bytes);
    far.shutDown();
  };
  far.onChange = () => void (cancel ??= inPoll('http response', '', { ms: delay }, answer));
  connectThrough(socket, near, { local: { address: LOOPBACK, port: freePort() }, remote: { address: host, port } });
  return socket.on('close', () => cancel?.());
}

module.exports = { Agent, GIVE_BACK, TAKE, forget };
