'use strict';
// Request and Response. Each runtime has its own `fetch`, which ends in `networkResponse`.

const { Body, cloneBody, moveBody, setBody, setSource, takeBytes } = require('./body.js');
const { Headers, immutable } = require('./headers.js');
const { defineInterface, failedTo, failure, isBrowser } = require('../globals/platform.js');

const REQUEST_DEFAULTS = {
  destination: '',
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  redirect: 'follow',
  integrity: '',
  keepalive: false,
  isReloadNavigation: false,
  isHistoryNavigation: false,
};
const RESPONSE_DEFAULTS = { status: 200, statusText: '', redirected: false, type: 'default', url: '' };
const STATUSES_WITHOUT_BODY = [204, 205, 304];

/** @type {WeakMap<object, Record<string, any>>} */
const fields = new WeakMap();

const fieldsOf = (owner) => /** @type {Record<string, any>} */ (fields.get(owner));

class Request extends Body {
  /**
   * @param {any} input
   * @param {Record<string, any>} [init]
   */
  constructor(input, init = undefined) {
    super();
    const inherited = input instanceof Request ? fieldsOf(input) : { method: 'GET', url: resolve(input) };
    const given = Object.entries(init ?? {}).filter(([name, value]) => value !== undefined && name !== 'url');
    /** @type {Record<string, any>} */
    const all = { ...REQUEST_DEFAULTS, ...inherited, ...Object.fromEntries(given) };
    const method = /^(delete|get|head|options|post|put)$/i.test(all.method) ? all.method.toUpperCase() : all.method;
    fields.set(this, { ...all, method, headers: new Headers(all.headers) });
    if (init?.body != null && (method === 'GET' || method === 'HEAD')) {
      const node = 'Request with GET/HEAD method cannot have body.';
      throw failure(TypeError, { node, browser: `${failedTo('Request')} ${node}` });
    }
    if (init?.body != null) setBody(this, init.body);
    else if (input instanceof Request) moveBody(input, this);
  }

  /** @returns {string} */
  get method() {
    return fieldsOf(this).method;
  }

  /** @returns {string} */
  get url() {
    return fieldsOf(this).url;
  }

  /** @returns {Headers} */
  get headers() {
    return fieldsOf(this).headers;
  }

  /** @returns {import('../abort/index.js').AbortSignal} */
  get signal() {
    return (fieldsOf(this).signal ??= new (require('../abort/index.js').AbortController)().signal);
  }

  clone() {
    const copy = new Request(this.url, { ...fieldsOf(this), body: null });
    cloneBody(this, copy);
    return copy;
  }
}

defineFields(Request, REQUEST_DEFAULTS);
defineInterface(Request, ['method', 'url', 'headers', ...Object.keys(REQUEST_DEFAULTS), 'signal']);

class Response extends Body {
  /**
   * @param {any} [body]
   * @param {Record<string, any>} [init]
   */
  constructor(body = null, init = undefined) {
    super();
    const status = Number(init?.status ?? 200);
    if (!(status >= 200 && status <= 599)) {
      throw failure(RangeError, {
        node: 'init["status"] must be in the range of 200 to 599, inclusive.',
        browser: `${failedTo('Response')} The status provided (${status}) is outside the range [200, 599].`,
      });
    }
    if (body !== null && STATUSES_WITHOUT_BODY.includes(status)) {
      throw failure(TypeError, {
        node: `Response constructor: Invalid response status code ${status}`,
        browser: `${failedTo('Response')} Response with null body status cannot have body`,
      });
    }
    const statusText = `${init?.statusText ?? ''}`;
    fields.set(this, { ...RESPONSE_DEFAULTS, status, statusText, headers: new Headers(init?.headers) });
    setBody(this, body);
  }

  static json(data, init = undefined) {
    const headers = new Headers(Object(init).headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(JSON.stringify(data), { ...Object(init), headers });
  }

  static error() {
    return responseWith({ status: 0, type: 'error' });
  }

  static redirect(url, status = 302) {
    return new Response(null, { status, headers: { location: resolve(url) } });
  }

  /** @returns {Headers} */
  get headers() {
    return fieldsOf(this).headers;
  }

  get ok() {
    const { status } = fieldsOf(this);
    return status >= 200 && status < 300;
  }

  clone() {
    const copy = responseWith(fieldsOf(this));
    cloneBody(this, copy);
    return copy;
  }
}

defineFields(Response, RESPONSE_DEFAULTS);
defineInterface(Response, ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url']);

/**
 * The response that `fetch` resolves with.
 * @param {{ url: string, status: number, statusText: string, headers: any, redirected?: boolean }} head
 * @param {import('./body.js').Source | null} source
 */
function networkResponse(head, source) {
  const response = responseWith({ type: 'basic', ...head });
  immutable.add(response.headers);
  if (source) setSource(response, source);
  return response;
}

function responseWith(given) {
  const response = new Response();
  Object.assign(fieldsOf(response), given, { headers: new Headers(given.headers) });
  return response;
}

function defineFields(Class, defaults) {
  for (const name of Object.keys(defaults)) {
    Object.defineProperty(Class.prototype, name, {
      get() {
        return fieldsOf(this)[name];
      },
      configurable: true,
    });
  }
}

/** A page resolves an address against its own; Node has none to resolve against. */
function resolve(address) {
  const { URL } = require('../url/index.js');
  try {
    return new URL(address, isBrowser ? globalThis.location.href : undefined).toString();
  } catch (cause) {
    const message = `Failed to parse URL from ${address}`;
    throw isBrowser ? new TypeError(`${failedTo('Request')} ${message}`) : new TypeError(message, { cause });
  }
}

module.exports = { Headers, Request, Response, networkResponse, takeBytes };
