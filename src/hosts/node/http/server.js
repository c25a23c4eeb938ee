'use strict';

const { mark } = require('host:audit');
const { callable } = require('../util/callable.js');
const { coded, isNode10 } = require('../errors/index.js');
const { Server: NetServer } = require('../net/server.js');
const { linkOf, listenerName } = require('../net/socket.js');
const { nextTick } = require('../process/next-tick.js');
const { Parser, connectionReset, keepsAlive, letGo } = require('./incoming.js');
const {
  HEAD,
  OutgoingMessage,
  STATE,
  assignSocket,
  emitClose,
  fixHead,
  framing,
  headersSent,
  passDrain,
  sendRaw,
} = require('./outgoing.js');
const STATUS_CODES = require('../../web/fetch/statuses.js');

const audit = mark && require('./audit.js');

/** Node waits a little longer than it announces. */
const KEEP_ALIVE_GRACE_MS = isNode10 ? 0 : 1000;

const ServerResponse = callable(
  class ServerResponse extends OutgoingMessage {
    writeHead(status, ...rest) {
      if (this.headersSent) throw headersSent('write');
      if (!(status >= 100 && status <= 999))
        throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`);
      this.statusCode = Number(status);
      if (typeof rest[0] === 'string') this.statusMessage = rest.shift();
      const headers = rest[1] ?? rest[0] ?? {};
      const flat = Array.isArray(headers) && (Array.isArray(headers[0]) ? headers.flat() : headers);
      for (const [name, value] of flat ? [] : Object.entries(headers)) this.setHeader(name, value);
      for (let i = 0; flat && i < flat.length; i += 2) this.appendHeader(flat[i], flat[i + 1]);
      fixHead(this);
      return this;
    }

    _implicitHeader() {
      this.writeHead(this.statusCode);
    }

    /** With these, a framework answers a request that no socket brought. */
    assignSocket(socket) {
      assignSocket(this, socket);
    }

    detachSocket() {
      this.socket = null;
    }

    writeContinue(callback = undefined) {
      inform(this, 100, {}, callback);
    }

    writeProcessing(callback = undefined) {
      inform(this, 102, {}, callback);
    }

    writeEarlyHints({ link, ...others }, callback = undefined) {
      if (link) inform(this, 103, { Link: link, ...others }, callback);
    }

    [HEAD](length) {
      const { req, statusCode } = this;
      const hasBody = (this[STATE].hasBody = req.method !== 'HEAD' && statusCode !== 204 && statusCode !== 304);
      const canFrame = req.httpVersionMinor > 0;
      const seconds = (req.socket?.server?.keepAliveTimeout ?? 0) / 1000;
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

/** Sends a response that the real one will follow. */
function inform(response, status, headers, callback) {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${[value].flat().join(', ')}\r\n`);
  sendRaw(response, `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines.join('')}\r\n`, callback);
}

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
    const { keepAliveTimeout = 5000, headersTimeout = 60_000, requestTimeout = 300_000 } = args[0] ?? {};
    Object.assign(server, { timeout: 0, keepAliveTimeout, headersTimeout, requestTimeout });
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
      leavesHttp: (request) =>
        (request.upgrade &&= request.method === 'CONNECT' || server.listenerCount('upgrade') > 0),
      onLeave: (request, rest) => {
        letGo(socket, listeners);
        connectionsOf(server).delete(this);
        if (!server.emit(request.method === 'CONNECT' ? 'connect' : 'upgrade', request, socket, rest)) socket.destroy();
      },
      onError: (error) => this.#refuse(error),
    });
    linkOf(socket).readerName = () => listenerName(server, 'request');
    const listeners = Object.entries({
      data: (bytes) => this.#parser.feed(bytes),
      end: () => {
        if (isNode10) this.#abortRequests();
        if (socket.writable) socket.end();
      },
      drain: () => passDrain(this.#responses[0]),
      error: (error) => server.emit('clientError', error, socket),
      timeout: () => this.#timedOut(),
      close: () => this.#closed(),
    });
    for (const [event, listener] of listeners) socket.on(event, listener);
    if (server.timeout) socket.setTimeout(server.timeout);
  }

  get isIdle() {
    return this.#hasBeenUsed && !this.#parser.message && this.#responses.every((response) => response.finished);
  }

  #begin(request) {
    const response = new ServerResponse(request);
    this.#hasBeenUsed = true;
    if (this.socket.timeout) this.socket.setTimeout(this.#server.timeout);
    if (this.#responses.push(response) === 1) assignSocket(response, this.socket);
    response.on('finish', () => this.#finished(response));
    const { expect, host } = request.headers;
    const emit = (event) => this.#server.emit(event, request, response);
    if (host === undefined && request.httpVersionMinor > 0 && !isNode10)
      return void response.writeHead(400, { Connection: 'close' }).end();
    if (expect && !/100-continue/i.test(expect))
      return void (emit('checkExpectation') || response.writeHead(417).end());
    if (expect && emit('checkContinue')) return;
    if (expect) response.writeContinue();
    audit?.taken(request, response);
    emit('request');
  }

  #finished(response) {
    const { socket } = this;
    this.#responses.shift();
    if (!response.req._consuming && !response.req._readableState.resumeScheduled) response.req._dump();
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
    if (audit) this.#responses.forEach(audit.closed);
    this.#abortRequests();
    this.#responses.splice(0).forEach(emitClose);
  }

  #abortRequests() {
    for (const { req } of this.#responses) {
      if (!isNode10) req.destroy(connectionReset('aborted'));
      if (!isNode10 || req.aborted) continue;
      req.aborted = true;
      req.emit('aborted');
      req.emit('close');
    }
  }
}

module.exports = { Server, ServerResponse };
