'use strict';

const { lacking } = require('../../web/platform.js');
const { callable } = require('../callable.js');
const { coded, isNode10 } = require('../errors.js');
const { Server: NetServer } = require('../net/server.js');
const { linkOf, listenerName } = require('../net/socket.js');
const { nextTick } = require('../next-tick.js');
const { Parser, connectionReset, keepsAlive } = require('./incoming.js');
const { HEAD, OutgoingMessage, STATE, assignSocket, emitClose, fixHead, framing, headersSent, passDrain } = require('./outgoing.js');
const STATUS_CODES = require('./statuses.js');

/** Node waits a little longer than it announces. */
const KEEP_ALIVE_GRACE_MS = isNode10 ? 0 : 1000;

const ServerResponse = callable(
  class ServerResponse extends OutgoingMessage {
    writeHead(status, ...rest) {
      if (this.headersSent) throw headersSent('write');
      if (!(status >= 100 && status <= 999)) throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`);
      this.statusCode = Number(status);
      if (typeof rest[0] === 'string') this.statusMessage = rest.shift();
      const flat = Array.isArray(rest[0]) ? rest[0].flat() : undefined;
      for (const [name, value] of flat ? [] : Object.entries(rest[0] ?? {})) this.setHeader(name, value);
      for (let i = 0; flat && i < flat.length; i += 2) this.appendHeader(flat[i], flat[i + 1]);
      fixHead(this);
      return this;
    }

    [HEAD](length) {
      const { req, statusCode } = this;
      const hasBody = (this[STATE].hasBody = req.method !== 'HEAD' && statusCode !== 204 && statusCode !== 304);
      const canFrame = req.httpVersionMinor > 0;
      const seconds = req.socket.server.keepAliveTimeout / 1000;
      this.statusMessage ??= STATUS_CODES[statusCode] ?? 'unknown';
      this.shouldKeepAlive &&= canFrame && !/close/i.test(this.getHeader('connection'));
      const keepAlive = ['Connection: keep-alive', ...(isNode10 ? [] : [`Keep-Alive: timeout=${Math.floor(seconds)}`])];
      return [
        `HTTP/1.1 ${statusCode} ${this.statusMessage}`,
        ...(this.sendDate && !this.hasHeader('date') ? [`Date: ${new Date().toUTCString()}`] : []),
        ...(this.hasHeader('connection') ? [] : this.shouldKeepAlive ? keepAlive : ['Connection: close']),
        ...(hasBody && canFrame ? framing(this, length) : []),
      ];
    }
  },
  (response, req) => {
    Reflect.apply(OutgoingMessage, response, []);
    Object.assign(response, { req, statusCode: 200, sendDate: true, shouldKeepAlive: keepsAlive(req) });
  },
);
lacking(ServerResponse.prototype, 'http.ServerResponse', 'writeContinue writeEarlyHints writeProcessing');

/** @type {WeakMap<object, Set<Connection>>} */
const connections = new WeakMap();

const connectionsOf = (server) => /** @type {Set<Connection>} */ (connections.get(server));

const Server = callable(
  class Server extends NetServer {
    close(callback) {
      if (!isNode10) this.closeIdleConnections();
      return super.close(callback);
    }

    closeAllConnections() {
      for (const { socket } of connectionsOf(this)) socket.destroy();
    }

    closeIdleConnections() {
      for (const { socket, isIdle } of connectionsOf(this)) if (isIdle) socket.destroy();
    }

    setTimeout(ms, callback = undefined) {
      this.timeout = ms;
      return callback ? this.on('timeout', callback) : this;
    }
  },
  (server, ...args) => {
    Reflect.apply(NetServer, server, [{ allowHalfOpen: true, handleName: 'http.Server' }]);
    Object.assign(server, { timeout: 0, keepAliveTimeout: args[0]?.keepAliveTimeout ?? 5000 });
    connections.set(server, new Set());
    server.on('connection', (socket) => connectionsOf(server).add(new Connection(server, socket)));
    if (typeof args.at(-1) === 'function') server.on('request', args.at(-1));
  },
);

/** One client's requests, which are answered in the order they came. */
class Connection {
  /** @type {any[]} */
  #responses = [];
  #hasBeenUsed = false;
  #server;
  #parser;

  constructor(server, socket) {
    this.#server = server;
    this.socket = socket;
    this.#parser = new Parser(socket, {
      isRequest: true,
      onHead: (request) => this.#begin(request),
      onError: (error) => this.#refuse(error),
    });
    linkOf(socket).readerName = () => listenerName(server, 'request');
    socket.on('data', (bytes) => this.#parser.feed(bytes));
    socket.on('end', () => socket.end());
    socket.on('drain', () => passDrain(this.#responses[0]));
    socket.on('error', (error) => server.emit('clientError', error, socket));
    socket.on('timeout', () => this.#timedOut());
    socket.on('close', () => this.#closed());
    if (server.timeout) socket.setTimeout(server.timeout);
  }

  get isIdle() {
    return this.#hasBeenUsed && !this.#parser.message && this.#responses.every((response) => response.finished);
  }

  #begin(request) {
    if (request.headers.upgrade && this.#server.listenerCount('upgrade') > 0) require('host:core').unsupported('an HTTP upgrade');
    const response = new ServerResponse(request);
    this.#hasBeenUsed = true;
    if (this.socket.timeout) this.socket.setTimeout(this.#server.timeout);
    if (this.#responses.push(response) === 1) assignSocket(response, this.socket);
    response.on('finish', () => this.#finished(response));
    this.#server.emit('request', request, response);
  }

  #finished(response) {
    const { socket } = this;
    this.#responses.shift();
    if (response.req.readableFlowing === null && !response.req.readableDidRead) response.req.resume();
    response.socket = null;
    if (!isNode10) nextTick(emitClose, response);
    if (!response.shouldKeepAlive) socket.destroySoon();
    else if (this.#responses.length > 0) assignSocket(this.#responses[0], socket);
    else if (this.#server.keepAliveTimeout) socket.setTimeout(this.#server.keepAliveTimeout + KEEP_ALIVE_GRACE_MS);
  }

  #refuse(error) {
    if (this.#server.emit('clientError', error, this.socket)) return;
    this.socket.write('HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\n');
    this.socket.destroy();
  }

  #timedOut() {
    const listening = [this.#parser.message, this.#responses[0], this.#server];
    if (!listening.map((each) => each?.emit('timeout', this.socket)).includes(true)) this.socket.destroy();
  }

  #closed() {
    connectionsOf(this.#server).delete(this);
    for (const response of this.#responses.splice(0)) {
      response.req.destroy(connectionReset('aborted'));
      emitClose(response);
    }
  }
}

module.exports = { Server, ServerResponse };
