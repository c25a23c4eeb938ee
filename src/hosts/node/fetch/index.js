'use strict';
// Node's `fetch`. It reaches a server of the same snippet; any other address gets a simulated answer.

const { runtime } = require('host:core');
const { inPoll } = require('host:io');
const { startUp } = require('host:pool');
const { whenAborted } = require('../../web/abort/index.js');
const { Request, networkResponse, takeBytes } = require('../../web/fetch/index.js');
const { asWritten } = require('../../web/fetch/headers.js');
const { afterReading } = require('../../web/blob/read-time.js');
const { concatBytes } = require('../../web/globals/platform.js');
const { URL } = require('../../web/url/index.js');
const { Handle } = require('../io/handle.js');
const { isLocal } = require('../net/addresses.js');
const { listeners } = require('../net/wire.js');
const { nextTick } = require('../process/next-tick.js');
const timers = require('../timers/index.js');

const MOST_REDIRECTS = 20;
const HEADERS_OF_A_BODY = /^content-(encoding|language|location|type|length)$/i;
const CREDENTIALS = /^(authorization|proxy-authorization|cookie)$/i;
const USUAL_HEADERS = {
  accept: '*/*',
  'accept-language': '*',
  'sec-fetch-mode': 'cors',
  'user-agent': 'node',
  'accept-encoding': 'gzip, deflate',
};

let agent;

const failed = (cause) => new TypeError('fetch failed', { cause });

/** Node's `fetch` has a client of its own, with its own word for a connection that ends early. */
function asUndiciHasIt(error) {
  if (error.code !== 'ECONNRESET' || error.syscall) return error;
  return Object.assign(new Error('other side closed'), { name: 'SocketError', code: 'UND_ERR_SOCKET' });
}

function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    let request;
    try {
      request = new Request(input, init);
    } catch (error) {
      return afterReading(1, () => reject(error));
    }
    const { method, signal } = request;
    if (signal.aborted) return afterReading(1, () => reject(signal.reason));
    const body = takeBytes(request) ?? request.body ?? undefined;
    const call = {
      method,
      headers: asWritten(request.headers),
      body,
      redirect: request['redirect'],
      redirects: 0,
      signal,
      resolve,
      reject,
    };
    send(new URL(request.url), call);
  });
}

function send(url, call) {
  if (url.protocol === 'data:') return answerFromAddress(url, call);
  if (!/^https?:$/.test(url.protocol)) return call.reject(failed(new Error('unknown scheme')));
  const isOwn = isLocal(url.hostname.replace(/[[\]]/g, '')) && listeners.has(Number(url.port || 80));
  if (isOwn) askOwnServer(url, call);
  else askStranger(url, call);
}

function answerFromAddress({ href }, { resolve, reject }) {
  let bytes, type;
  try {
    ({ bytes, type } = require('../../web/fetch/data-url.js').decodeData(href));
  } catch {
    return afterReading(3, () => reject(failed(new Error('failed to fetch the data URL'))));
  }
  const head = { url: href, status: 200, statusText: 'OK', headers: { 'content-type': type } };
  afterReading(3, () => resolve(networkResponse(head, (done) => afterReading(2, () => done(bytes)))));
}

/** A body that came over a socket is a Node stream underneath, whose end takes a tick. */
function finishBody(done, bytes) {
  nextTick(function endBody() {
    afterReading(2, () => done(bytes));
  });
}

/** A connection is free again only after an immediate, and the oldest is used first. Node 26 checks it first. */
function makeAgent() {
  const { Agent, GIVE_BACK, TAKE } = require('../http/agent.js');
  class FetchAgent extends Agent {
    [GIVE_BACK](socket) {
      const freeConnection = () => {
        super[GIVE_BACK](socket);
        for (const sockets of Object.values(this['freeSockets'])) sockets.sort((a, b) => a.localPort - b.localPort);
      };
      timers.setImmediate(freeConnection);
    }

    [TAKE](address, use) {
      super[TAKE](address, (socket, isReused) => {
        const checkConnection = () => use(socket, isReused);
        if (isReused && runtime === 'node26') timers.setImmediate(checkConnection);
        else checkConnection();
      });
    }
  }
  startUp('fetch()');
  return Reflect.construct(FetchAgent, [{ keepAlive: true, scheduling: 'fifo' }]);
}

function askStranger(url, { signal, resolve, reject }) {
  const { delay, status, statusText, type, bytes } = require('../outside/stranger.js').strangersAnswer(url.href);
  const handle = Object.assign(new Handle('fetch'), { isActive: true });
  const head = { url: url.href, status, statusText, headers: { 'content-type': type } };
  const cancel = inPoll('fetch', '', { ms: delay }, () => {
    handle.isActive = false;
    stopListening();
    if (status) resolve(networkResponse(head, (done) => finishBody(done, bytes)));
    else reject(failed(require('../net/addresses.js').systemError('read', 'ECONNRESET')));
  });
  const stopListening = whenAborted(signal, () => {
    handle.isActive = false;
    cancel();
    reject(signal.reason);
  });
}

function askOwnServer(url, call) {
  const { http } = require('../http/index.js');
  agent ??= makeAgent();
  const { method, body, signal, resolve, reject } = call;
  const request = http.request(url, {
    method,
    agent,
    headers: { host: url.host, connection: 'keep-alive', ...call.headers },
  });
  for (const [name, value] of Object.entries(USUAL_HEADERS))
    if (!request.hasHeader(name)) request.setHeader(name, value);
  if (body instanceof Uint8Array) request.setHeader('content-length', body.length);
  else if (body) request.setHeader('transfer-encoding', 'chunked');
  const stopListening = whenAborted(signal, () => {
    reject(signal.reason);
    request.destroy();
  });
  require('./patience.js').giveUpOn(request);
  request.on('close', stopListening).on('error', (error) => reject(failed(asUndiciHasIt(error))));
  request.on('response', (response) => {
    const { statusCode: status, statusMessage: statusText, rawHeaders } = response;
    const source = bodyOf(response, signal);
    if (response.headers.location && [301, 302, 303, 307, 308].includes(status) && call.redirect !== 'manual') {
      return redirect(url, response.headers.location, status, call);
    }
    const headers = require('../http/incoming.js').pairsOf(rawHeaders);
    const hasBody = method !== 'HEAD' && status !== 204 && status !== 304;
    resolve(
      networkResponse(
        { url: url.href, status, statusText, headers, redirected: call.redirects > 0 },
        hasBody ? source : null,
      ),
    );
  });
  if (!body || body instanceof Uint8Array) return void request.end(body);
  require('../stream/pump.js').pump(body, request, true, (error) => error && request.destroy(error));
}

function redirect(from, location, status, call) {
  const url = new URL(location, from.href);
  if (call.redirect === 'error') return call.reject(failed(new Error('unexpected redirect')));
  if (call.redirects === MOST_REDIRECTS) return call.reject(failed(new Error('redirect count exceeded')));
  const becomesGet = status === 303 || (status < 303 && call.method === 'POST');
  const isElsewhere = url['origin'] !== from.origin;
  const isDropped = (name) => (becomesGet && HEADERS_OF_A_BODY.test(name)) || (isElsewhere && CREDENTIALS.test(name));
  const headers = Object.fromEntries(Object.entries(call.headers).filter(([name]) => !isDropped(name)));
  send(url, { ...call, ...(becomesGet && { method: 'GET', body: undefined }), headers, redirects: call.redirects + 1 });
}

/** @returns {import('../../web/fetch/body.js').Source} */
function bodyOf(response, signal) {
  const parts = [];
  const readers = [];
  let tell;
  const settle = (outcome) => {
    tell ??= outcome;
    readers.splice(0).forEach(tell);
  };
  const isPacked = /^(gzip|deflate)$/.test(response.headers['content-encoding']);
  const unpack = (bytes) => (isPacked ? require('../zlib/index.js').unzipSync(bytes) : bytes);
  response.on(
    'close',
    whenAborted(signal, () => settle(([, fail]) => fail(signal.reason))),
  );
  response.on('data', (part) => parts.push(part));
  response.on('end', () => settle(([done]) => finishBody(done, unpack(concatBytes(parts)))));
  response.on('error', (cause) =>
    settle(([, fail]) => fail(new TypeError('terminated', { cause: asUndiciHasIt(cause) }))),
  );
  return (done, fail, progress) => {
    if (progress && !isPacked) {
      for (const part of parts) progress(part);
      response.on('data', progress);
    }
    if (tell) tell([done, fail]);
    else readers.push([done, fail]);
  };
}

module.exports = fetch;
