'use strict';

const { block, cancel, post } = require('host:browser');
const { decodeUtf8 } = require('host:text');
const { DOMException } = require('../web/dom-exception.js');
const { EventTarget, defineHandlers, fire } = require('../web/events.js');
const { defineInterface, failedTo } = require('../web/platform.js');
const { ProgressEvent } = require('./event-kinds.js');
const { resolve } = require('./location.js');
const { RESPONSE_MS, answer, label } = require('./server.js');

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE } = STATES;
const PROGRESS_EVENTS = ['loadstart', 'progress', 'abort', 'error', 'timeout', 'load', 'loadend'];

class XMLHttpRequestUpload extends EventTarget {}

class XMLHttpRequest extends EventTarget {
  responseType = '';
  timeout = 0;
  withCredentials = false;
  upload = new XMLHttpRequestUpload();

  #state = UNSENT;
  /** Replaced by each `open` and `abort`, so that a listener can cut the old request short. */
  #request = { method: '', url: '', hasBody: false, isAsync: true, isSent: false, task: 0 };
  /** @type {{ bytes: Uint8Array, type: string, value?: unknown } | undefined} */
  #response;

  get readyState() {
    return this.#state;
  }

  get status() {
    return this.#response ? 200 : 0;
  }

  get statusText() {
    return this.#response ? 'OK' : '';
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
    const response = answer(request.url);
    request.isSent = true;
    if (!request.isAsync) {
      block(RESPONSE_MS);
      this.#response = response;
      return this.#finish('load');
    }
    this.#report('loadstart');
    request.hasBody = body !== null && !/^(get|head)$/i.test(request.method);
    if (request.hasBody) fire(this.upload, new ProgressEvent('loadstart'));
    if (request !== this.#request) return;
    const timesOut = this.timeout > 0 && this.timeout <= RESPONSE_MS;
    const task = { api: label('XHR', request.url), delay: timesOut ? this.timeout : RESPONSE_MS };
    request.task = post({ kind: 'Network', ...task }, () =>
      timesOut ? this.#finish('timeout') : this.#receive(response),
    );
  }

  abort() {
    const wasUnderWay = this.#request.isSent && this.#state !== DONE;
    this.#restart({});
    if (wasUnderWay) this.#finish('abort');
    if (this.#state === DONE) this.#state = UNSENT;
  }

  #receive(response) {
    const request = this.#request;
    for (const type of request.hasBody ? ['progress', 'load', 'loadend'] : [])
      fire(this.upload, new ProgressEvent(type));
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

  #text() {
    return this.#response && this.#state >= LOADING ? decodeUtf8(this.#response.bytes) : '';
  }

  #converted({ bytes, type }) {
    if (this.responseType === 'arraybuffer') return bytes.slice().buffer;
    if (this.responseType === 'blob') return new (require('../web/blob.js').Blob)([bytes], { type });
    try {
      return JSON.parse(decodeUtf8(bytes));
    } catch {
      return null;
    }
  }

  #expectOpened(method) {
    if (this.#state === OPENED && !this.#request.isSent) return;
    throw new DOMException(
      `${failedTo('XMLHttpRequest', method)} The object's state must be OPENED.`,
      'InvalidStateError',
    );
  }
}

defineHandlers(XMLHttpRequest.prototype, ['readystatechange', ...PROGRESS_EVENTS]);
defineHandlers(XMLHttpRequestUpload.prototype, PROGRESS_EVENTS);
defineInterface(XMLHttpRequest);
Object.assign(XMLHttpRequest, STATES);
Object.assign(XMLHttpRequest.prototype, STATES);

module.exports = { XMLHttpRequest };
