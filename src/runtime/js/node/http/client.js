'use strict';

const { unsupported } = require('host:core');
const { callable } = require('../callable.js');
const { AbortError, coded, isNode10 } = require('../errors.js');
const { linkOf, listenerName } = require('../net/socket.js');
const { nextTick } = require('../next-tick.js');
const { Agent, GIVE_BACK, TAKE } = require('./agent.js');
const { Parser, connectionReset, keepsAlive } = require('./incoming.js');
const { HEAD, OutgoingMessage, assignSocket, emitClose, framing, passDrain } = require('./outgoing.js');

const USUALLY_EMPTY = ['CONNECT', 'DELETE', 'GET', 'HEAD', 'OPTIONS', 'TRACE'];

const globalAgent = new Agent({ keepAlive: !isNode10 });

const ClientRequest = callable(
  class ClientRequest extends OutgoingMessage {
    abort() {
      const emitAbort = () => this.emit('abort');
      if (!this.aborted) nextTick(emitAbort);
      this.aborted = true;
      this.destroy();
    }

    setNoDelay() {}

    setSocketKeepAlive() {}

    [HEAD](length) {
      return [
        `${this.method} ${this.path} HTTP/1.1`,
        ...(this.hasHeader('connection') ? [] : [`Connection: ${this.shouldKeepAlive ? 'keep-alive' : 'close'}`]),
        ...(USUALLY_EMPTY.includes(this.method) ? [] : framing(this, length)),
      ];
    }
  },
  (request, ...args) => {
    const options = optionsFrom(args);
    const { protocol = 'http:', method = 'GET', path = '/', signal, socketPath, timeout } = options;
    const host = options.hostname ?? options.host ?? 'localhost';
    const usualPort = protocol === 'https:' ? 443 : 80;
    const port = options.port || usualPort;
    const authority = Number(port) === usualPort ? host : `${host}:${port}`;
    const agent = options.agent === false ? new Agent() : (options.agent ?? globalAgent);
    const shouldKeepAlive = agent.keepAlive || Number.isFinite(agent.maxSockets);

    Reflect.apply(OutgoingMessage, request, []);
    Object.assign(request, { agent, host, method: method.toUpperCase(), path, protocol, shouldKeepAlive, aborted: false, res: null });
    for (const [name, value] of Object.entries(options.headers ?? {})) request.setHeader(name, value);
    if (request.hasHeader('expect')) unsupported('an HTTP Expect header');
    if (options.createConnection) unsupported('http.request with createConnection');
    if (!request.hasHeader('host')) request.setHeader('Host', authority);
    if (options.auth) request.setHeader('Authorization', `Basic ${require('host:text').encodeUtf8(options.auth).toBase64()}`);
    if (typeof args.at(-1) === 'function') request.once('response', args.at(-1));
    if (timeout) request.setTimeout(timeout);
    const abort = () => request.destroy(new AbortError(signal));
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });

    agent[TAKE]({ host, port, socketPath, url: `${protocol}//${authority}${path}` }, (socket, isReused) => {
      request.reusedSocket = isReused;
      nextTick(function useSocket() {
        exchange(request, socket);
      });
    });
  },
);

/** An address, options, or both. `wanted` is the protocol of the module that was called. */
function optionsFrom(args, wanted) {
  const [first, second] = args;
  if (typeof first !== 'string' && !first?.searchParams) return { protocol: wanted, ...first };
  const { protocol, hostname, port, pathname, search } = Object(new (require('../../web/url.js').URL)(first));
  if (wanted && protocol !== wanted) {
    throw coded(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${protocol}" not supported. Expected "${wanted}"`);
  }
  return { protocol, hostname: hostname.replace(/[[\]]/g, ''), port, path: pathname + search, ...second };
}

/** Sends the request over the socket, and reads one response. */
function exchange(request, socket) {
  let hasFailed = false;
  const fail = (error) => {
    if (hasFailed) return;
    hasFailed = true;
    request.emit('error', error);
  };
  const parser = new Parser(socket, {
    isRequest: false,
    onError: (error) => socket.destroy(error),
    onHead(response) {
      request.res = Object.assign(response, { req: request });
      request.shouldKeepAlive &&= keepsAlive(response);
      response.on('end', responseEnded);
      if (!request.emit('response', response)) response.resume();
      return request.method === 'HEAD' || [204, 304].includes(response.statusCode);
    },
  });
  const listeners = Object.entries({
    data: (bytes) => parser.feed(bytes),
    drain: () => passDrain(request),
    error: fail,
    timeout: () => request.emit('timeout'),
    end() {
      parser.finish();
      if (!request.res) fail(connectionReset('socket hang up'));
      socket.destroy();
    },
    close() {
      if (!request.res) fail(connectionReset('socket hang up'));
      else if (!request.res.complete) request.res.destroy(connectionReset('aborted'));
      emitClose(request);
      if (isNode10 && request.res?.complete) request.res.emit('close');
    },
  });

  function responseEnded() {
    if (!request.shouldKeepAlive || !request.finished) return void (socket.writable && socket.destroySoon());
    for (const [event, listener] of listeners) socket.removeListener(event, listener);
    request.destroyed = true;
    request.res.socket = null;
    nextTick(function freeSocket() {
      emitClose(request);
      request.agent[GIVE_BACK](socket);
    });
  }

  for (const [event, listener] of listeners) socket.on(event, listener);
  linkOf(socket).readerName = () => (request.res ? listenerName(request.res, 'data') : listenerName(request, 'response'));
  assignSocket(request, socket.resume());
}

module.exports = { ClientRequest, globalAgent, optionsFrom };
