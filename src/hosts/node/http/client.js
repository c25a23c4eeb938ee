'use strict';

const { context, runtime, setContext } = require('host:core');
const { callable } = require('../util/callable.js');
const { AbortError, coded, isNode10 } = require('../errors/index.js');
const { linkOf, listenerName } = require('../net/socket.js');
const { nextTick } = require('../process/next-tick.js');
const { Agent, GIVE_BACK, TAKE, forget } = require('./agent.js');
const { Parser, connectionReset, keepsAlive, letGo } = require('./incoming.js');
const { HEAD, OutgoingMessage, assignSocket, emitClose, framing, passDrain } = require('./outgoing.js');

const USUALLY_EMPTY = ['CONNECT', 'DELETE', 'GET', 'HEAD', 'OPTIONS', 'TRACE'];

/** What each request was destroyed with. */
const reasons = new WeakMap();

const globalAgent = new Agent({ keepAlive: !isNode10 });

const ClientRequest = callable(
  class ClientRequest extends OutgoingMessage {
    abort() {
      const emitAbort = () => this.emit('abort');
      if (!this.aborted) nextTick(emitAbort);
      this.aborted = true;
      this.destroy();
    }

    destroy(error = undefined) {
      if (this.destroyed) return this;
      this.destroyed = true;
      this.res?._dump();
      reasons.set(this, error);
      if (runtime !== 'node26' || !this.writableFinished || !this.res?.complete) this.socket?.destroy(error);
      return this;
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
    const { createConnection = undefined } = options.agent ? {} : options;
    const agent = options.agent === false || createConnection ? new Agent() : (options.agent ?? globalAgent);
    if (createConnection) agent.createConnection = createConnection;
    const shouldKeepAlive = agent.keepAlive || Number.isFinite(agent.maxSockets);

    Reflect.apply(OutgoingMessage, request, []);
    Object.assign(request, {
      agent,
      host,
      method: method.toUpperCase(),
      path,
      protocol,
      shouldKeepAlive,
      aborted: false,
      res: null,
    });
    for (const [name, value] of Object.entries(options.headers ?? {})) request.setHeader(name, value);
    if (!request.hasHeader('host')) request.setHeader('Host', authority);
    if (options.auth)
      request.setHeader('Authorization', `Basic ${require('host:text').encodeUtf8(options.auth).toBase64()}`);
    if (typeof args.at(-1) === 'function') request.once('response', args.at(-1));
    if (request.hasHeader('expect')) request.flushHeaders();
    if (timeout ?? agent.options?.timeout) request.setTimeout(timeout ?? agent.options.timeout);
    const abort = () => request.destroy(new AbortError(signal));
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });

    const own = context();
    agent[TAKE]({ host, port, socketPath, url: `${protocol}//${authority}${path}` }, (socket, isReused) => {
      request.reusedSocket = isReused;
      nextTick(function useSocket() {
        // The socket may have been made for another request, or be handed on by one.
        setContext(own);
        linkOf(socket).handle.adopt();
        if (request.destroyed && (request.aborted || !isNode10)) return giveUp(request, socket);
        exchange(request, socket);
        if (request.destroyed) socket.destroy(reasons.get(request));
      });
    });
  },
);

/** An address, options, or both. `wanted` is the protocol of the module that was called. */
function optionsFrom(args, wanted) {
  const [first, second] = args;
  if (typeof first !== 'string' && !first?.searchParams) return { protocol: wanted, ...first };
  const { URL, urlToHttpOptions } = require('../url/index.js');
  const address = urlToHttpOptions(Object(new URL(first)));
  const { protocol } = address;
  if (wanted && protocol !== wanted) {
    throw coded(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${protocol}" not supported. Expected "${wanted}"`);
  }
  return { ...address, ...second };
}

/** A request that was destroyed before it had its socket never uses it. */
function giveUp(request, socket) {
  request.agent[GIVE_BACK](socket);
  if (isNode10) return;
  const error = reasons.get(request) ?? (request.aborted ? undefined : connectionReset('socket hang up'));
  if (error) request.emit('error', error);
  emitClose(request);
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
    leavesHttp: (response) => response.upgrade || request.method === 'CONNECT',
    onLeave(response, rest) {
      letGo(socket, listeners);
      forget(request.agent, socket);
      request.res = response;
      if (!request.emit(response.upgrade ? 'upgrade' : 'connect', response, socket, rest)) socket.destroy();
      emitClose(request);
    },
    onHead(response) {
      if (response.statusCode < 200) return passOnInformation(request, response);
      request.res = Object.assign(response, { req: request });
      request.shouldKeepAlive &&= keepsAlive(response);
      response.on('end', responseEnded);
      if (!request.emit('response', response)) response._dump();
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
      else if (isNode10) return closeAsNode10Does(request, request.res);
      else if (!request.res.complete) request.res.destroy(connectionReset('aborted'));
      emitClose(request);
    },
  });

  function responseEnded() {
    if (!request.shouldKeepAlive) return void (socket.writable && socket.destroySoon());
    if (!request.writableFinished) return void request.once('finish', () => request.destroyed || responseEnded());
    if (request.res.aborted) return;
    for (const [event, listener] of listeners) socket.removeListener(event, listener);
    request.destroyed = true;
    request.res.socket = null;
    nextTick(function freeSocket() {
      if (!isNode10) emitClose(request);
      request.agent[GIVE_BACK](socket);
    });
  }

  for (const [event, listener] of listeners) socket.on(event, listener);
  linkOf(socket).readerName = () =>
    request.res ? listenerName(request.res, 'data') : listenerName(request, 'response');
  assignSocket(request, socket.resume());
}

/** The response ends as if it were whole. */
function closeAsNode10Does(request, response) {
  if (!response.complete) Object.assign(response, { aborted: true }).emit('aborted');
  emitClose(request);
  if (!response.readable) return void response.emit('close');
  response.on('end', () => response.emit('close')).push(null);
}

function passOnInformation(request, response) {
  const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } = response;
  if (statusCode === 100) request.emit('continue');
  request.emit('information', {
    statusCode,
    statusMessage,
    httpVersion,
    httpVersionMajor,
    httpVersionMinor,
    headers,
    rawHeaders,
  });
  return true;
}

module.exports = { ClientRequest, globalAgent, optionsFrom };
