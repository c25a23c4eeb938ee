'use strict';

const { cancel, post } = require('host:browser');
const { now, wait } = require('host:core');
const { decodeText } = require('host:text');
const { DOMException } = require('../../web/dom_exception/index.js');
const { EventTarget, defineHandlers, fire } = require('../../web/events/index.js');
const { defineInterface, expectArguments, failedTo } = require('../../web/globals/platform.js');
const { ProgressEvent } = require('../events/kinds.js');
const { nameTheRest } = require('../globals/lacking.js');
const { resolve } = require('../location/index.js');
const { label, respond } = require('./server.js');

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE } = STATES;
const PROGRESS_EVENTS = ['loadstart', 'progress', 'abort', 'error', 'timeout', 'load', 'loadend'];

class XMLHttpRequestUpload extends EventTarget {}

class XMLHttpRequest extends EventTarget {
  withCredentials = false;
  upload = new XMLHttpRequestUpload();

  #state = UNSENT;
  #settings = { responseType: '', timeout: 0 };
  /** Replaced by each `open` and `abort`, so that a listener can cut the old request short. */
  #request = { method: '', url: '', bodySize: 0, isAsync: true, isSent: false, task: 0, wait() {} };
  /** @type {import('../../web/outside/responses.js').Answer & { value?: unknown } | undefined} */
  #response;

  get readyState() {
    return this.#state;
  }

  get responseType() {
    return this.#settings.responseType;
  }

  set responseType(type) {
    this.#expectAsync('responseType', 'The response type cannot be changed');
    if (/^(|arraybuffer|blob|document|json|text)$/.test(type)) this.#settings.responseType = `${type}`;
  }

  get timeout() {
    return this.#settings.timeout;
  }

  set timeout(ms) {
    this.#expectAsync('timeout', 'Timeouts cannot be set');
    this.#settings.timeout = ms >>> 0;
    if (this.#request.task && this.#state === OPENED) this.#request.wait();
  }

  get responseXML() {
    return this.responseType === 'document' ? this.response : null;
  }

  get status() {
    return this.#response?.status ?? 0;
  }

  get statusText() {
    return this.#response?.statusText ?? '';
  }

  get responseURL() {
    return this.#response ? this.#request.url : '';
  }

  get responseText() {
    if (this.responseType === '' || this.responseType === 'text') return this.#text();
    const problem = `The value is only accessible if the object's 'responseType' is '' or 'text' (was '${this.responseType}').`;
    throw new DOMException(
      `Failed to read the 'responseText' property from 'XMLHttpRequest': ${problem}`,
      'InvalidStateError',
    );
  }

  get response() {
    if (this.responseType === '' || this.responseType === 'text') return this.#text();
    if (this.#state !== DONE || !this.#response) return null;
    return (this.#response.value ??= this.#converted(this.#response));
  }

  open(method, url, isAsync = true) {
    expectArguments(arguments.length, 2, 'XMLHttpRequest', 'open');
    this.#restart({ method, url: resolve(url), isAsync: Boolean(isAsync) });
    if (this.#state !== OPENED) this.#enter(OPENED);
  }

  setRequestHeader() {
    this.#expectOpened('setRequestHeader');
  }

  overrideMimeType() {}

  getResponseHeader(name) {
    return `${name}`.toLowerCase() === 'content-type' ? (this.#response?.type ?? null) : null;
  }

  getAllResponseHeaders() {
    return this.#response ? `content-type: ${this.#response.type}\r\n` : '';
  }

  send(body = null) {
    this.#expectOpened('send');
    const request = this.#request;
    const response = respond(request.url);
    request.isSent = true;
    if (!request.isAsync) {
      wait('XMLHttpRequest.send()', response.delay);
      if (!response.status) {
        this.#state = DONE;
        const problem = `Failed to load '${request.url}'.`;
        throw new DOMException(`${failedTo('XMLHttpRequest', 'send')} ${problem}`, 'NetworkError');
      }
      this.#response = response;
      return this.#finish('load');
    }
    this.#report('loadstart');
    request.bodySize = body === null || /^(get|head)$/i.test(request.method) ? 0 : sizeOf(body);
    this.#reportUpload('loadstart', 0);
    if (request !== this.#request) return;
    const sentAt = now();
    request.wait = () => {
      const timesOut = this.timeout > 0 && this.timeout <= response.delay;
      const delay = Math.max(0, sentAt + (timesOut ? this.timeout : response.delay) - now());
      cancel(request.task);
      request.task = post({ kind: 'Network', api: label('XHR', request.url), delay }, () =>
        timesOut ? this.#finish('timeout') : this.#receive(response),
      );
    };
    request.wait();
  }

  abort() {
    const wasUnderWay = this.#request.isSent && this.#state !== DONE;
    this.#restart({});
    if (wasUnderWay) this.#finish('abort');
    if (this.#state === DONE) this.#state = UNSENT;
  }

  #receive(response) {
    if (!response.status) return this.#finish('error');
    const request = this.#request;
    for (const type of ['progress', 'load', 'loadend']) this.#reportUpload(type, request.bodySize);
    if (request !== this.#request) return;
    this.#response = response;
    const steps = [() => this.#enter(HEADERS_RECEIVED), () => this.#enter(LOADING), () => this.#report('progress')];
    for (const step of [...steps, () => this.#finish('load')]) if (request === this.#request) step();
  }

  #finish(outcome) {
    this.#enter(DONE);
    if (outcome === 'load' && (this.#state !== DONE || !this.#response)) return;
    this.#report(outcome);
    this.#report('loadend');
  }

  #restart(request) {
    cancel(this.#request.task);
    this.#request = { ...this.#request, isSent: false, task: 0, ...request };
    this.#response = undefined;
  }

  #enter(state) {
    this.#state = state;
    fire(this, 'readystatechange');
  }

  #report(type) {
    fire(this, new ProgressEvent(type, { loaded: this.#response?.bytes.length ?? 0 }));
  }

  #reportUpload(type, loaded) {
    const total = this.#request.bodySize;
    if (total > 0) fire(this.upload, new ProgressEvent(type, { lengthComputable: true, loaded, total }));
  }

  #text() {
    return this.#response && this.#state >= LOADING ? decodeText(this.#response.bytes) : '';
  }

  #converted({ bytes, type }) {
    if (this.responseType === 'arraybuffer') return bytes.slice().buffer;
    if (this.responseType === 'blob') return new (require('../../web/blob/index.js').Blob)([bytes], { type });
    if (this.responseType === 'document') {
      return type.startsWith('text/html') ? require('../dom/documents.js').parseDocument(decodeText(bytes)) : null;
    }
    try {
      return JSON.parse(decodeText(bytes));
    } catch {
      return null;
    }
  }

  #expectAsync(property, what) {
    if (this.#request.isAsync) return;
    const problem = `${what} for synchronous requests made from a document.`;
    throw new DOMException(
      `Failed to set the '${property}' property on 'XMLHttpRequest': ${problem}`,
      'InvalidAccessError',
    );
  }

  #expectOpened(method) {
    if (this.#state === OPENED && !this.#request.isSent) return;
    throw new DOMException(
      `${failedTo('XMLHttpRequest', method)} The object's state must be OPENED.`,
      'InvalidStateError',
    );
  }
}

function sizeOf(body) {
  const { Response, takeBytes } = require('../../web/fetch/index.js');
  return takeBytes(new Response(body))?.length ?? 0;
}

defineHandlers(XMLHttpRequest.prototype, ['readystatechange', ...PROGRESS_EVENTS]);
defineHandlers(XMLHttpRequestUpload.prototype, PROGRESS_EVENTS);
defineInterface(XMLHttpRequest);
nameTheRest(XMLHttpRequest.prototype, 'XMLHttpRequest');
Object.assign(XMLHttpRequest, STATES);
Object.assign(XMLHttpRequest.prototype, STATES);

module.exports = { XMLHttpRequest, XMLHttpRequestUpload };
