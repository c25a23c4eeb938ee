'use strict';
// Node's `fetch`. It reaches a server of the same snippet; any other address answers `{}`.

const { note, unsupported } = require('host:core');
const { inPoll, netMs } = require('host:io');
const { block } = require('host:pool');
const { encodeUtf8 } = require('host:text');
const { whenAborted } = require('../web/abort.js');
const { Request, networkResponse, takeBytes } = require('../web/fetch.js');
const { afterReading } = require('../web/later.js');
const { concatBytes } = require('../web/platform.js');
const { URL } = require('../web/url.js');
const { Handle } = require('./handle.js');
const { isLocal } = require('./net/addresses.js');
const { listeners } = require('./net/wire.js');

/** Node compiles its HTTP client when it is first used. */
const FIRST_USE_MS = 20;
const MOST_REDIRECTS = 20;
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
    const request = new Request(input, init);
    const { method, signal } = request;
    if (signal.aborted) throw signal.reason;
    const headers = Object.fromEntries(request.headers);
    const call = { method, headers, body: takeBytes(request), redirect: request['redirect'], redirects: 0, signal, resolve, reject };
    send(new URL(request.url), call);
  });
}

function send(url, call) {
  if (url.protocol === 'data:') unsupported('fetch of a data: URL');
  if (!/^https?:$/.test(url.protocol)) return call.reject(failed(new Error('unknown scheme')));
  const isOwn = isLocal(url.hostname.replace(/[[\]]/g, '')) && listeners.has(Number(url.port || 80));
  if (isOwn) askOwnServer(url, call);
  else askStranger(url, call);
}

function askStranger(url, { signal, resolve, reject }) {
  note('SimulatedResponse', url.href);
  const handle = Object.assign(new Handle('fetch'), { isActive: true });
  const head = { url: url.href, status: 200, statusText: 'OK', headers: { 'content-type': 'application/json' } };
  const cancel = inPoll('fetch', '', { ms: netMs }, () => {
    handle.isActive = false;
    stopListening();
    resolve(networkResponse(head, (done) => afterReading(2, () => done(encodeUtf8('{}')))));
  });
  const stopListening = whenAborted(signal, () => {
    handle.isActive = false;
    cancel();
    reject(signal.reason);
  });
}

function askOwnServer(url, call) {
  const { http } = require('./http.js');
  if (!agent) block(FIRST_USE_MS);
  agent ??= new http.Agent({ keepAlive: true });
  const { method, body, signal, resolve, reject } = call;
  const length = body ? { 'content-length': body.length } : {};
  const request = http.request(url, { method, agent, headers: { ...USUAL_HEADERS, ...call.headers, ...length } });
  const stopListening = whenAborted(signal, () => {
    reject(signal.reason);
    request.destroy();
  });
  request.on('close', stopListening).on('error', (error) => reject(failed(asUndiciHasIt(error))));
  request.on('response', (response) => {
    const { statusCode: status, statusMessage: statusText, rawHeaders } = response;
    const source = bodyOf(response, signal);
    if (response.headers.location && [301, 302, 303, 307, 308].includes(status) && call.redirect !== 'manual') {
      return redirect(new URL(response.headers.location, url.href), status, call);
    }
    const headers = rawHeaders.flatMap((name, index) => (index % 2 ? [] : [[name, rawHeaders[index + 1]]]));
    const hasBody = method !== 'HEAD' && status !== 204 && status !== 304;
    resolve(networkResponse({ url: url.href, status, statusText, headers, redirected: call.redirects > 0 }, hasBody ? source : null));
  });
  request.end(body);
}

function redirect(url, status, call) {
  if (call.redirect === 'error') return call.reject(failed(new Error('unexpected redirect')));
  if (call.redirects === MOST_REDIRECTS) return call.reject(failed(new Error('redirect count exceeded')));
  const becomesGet = status === 303 || (status < 303 && call.method === 'POST');
  send(url, { ...call, ...(becomesGet && { method: 'GET', body: undefined }), redirects: call.redirects + 1 });
}

/** @returns {import('../web/body.js').Source} */
function bodyOf(response, signal) {
  const parts = [];
  const readers = [];
  let tell;
  const settle = (outcome) => {
    tell ??= outcome;
    readers.splice(0).forEach(tell);
  };
  const isPacked = /^(gzip|deflate)$/.test(response.headers['content-encoding']);
  const unpack = (bytes) => (isPacked ? require('./zlib.js').unzipSync(bytes) : bytes);
  response.on('data', (part) => parts.push(part));
  response.on('end', () => settle(([done]) => afterReading(2, () => done(unpack(concatBytes(parts))))));
  response.on('error', (cause) => settle(([, fail]) => fail(signal.aborted ? signal.reason : new TypeError('terminated', { cause: asUndiciHasIt(cause) }))));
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
