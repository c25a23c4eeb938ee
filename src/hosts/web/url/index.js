'use strict';
// URL and URLSearchParams. Parsing is native.

const native = require('host:url');
const { INSPECT, defineInterface, failedTo, failure, hide, isBrowser, lacking } = require('../globals/platform.js');

/** @type {(params: URLSearchParams, query: string, onChange: (serialize: () => string) => void) => void} */
let bindParams;

class URLSearchParams {
  /** @type {string[][]} */
  #pairs;
  /** @type {((serialize: () => string) => void) | undefined} */
  #onChange;

  static {
    bindParams = (params, query, onChange) => {
      params.#pairs = native.parseQuery(query.slice(1));
      params.#onChange = onChange;
    };
  }

  /** @param {any} [init] */
  constructor(init = '') {
    if (Object(init) !== init) {
      this.#pairs = native.parseQuery(`${init}`.replace(/^\?/, ''));
      return;
    }
    const pairs = Symbol.iterator in init ? [...init] : Object.entries(init);
    this.#pairs = pairs.map(([name, value]) => [`${name}`, `${value}`]);
  }

  get size() {
    return this.#pairs.length;
  }

  append(name, value) {
    this.#pairs.push([`${name}`, `${value}`]);
    this.#changed();
  }

  delete(name, value = undefined) {
    this.#pairs = this.#pairs.filter((pair) => !matches(pair, name, value));
    this.#changed();
  }

  get(name) {
    return this.#pairs.find((pair) => matches(pair, name))?.[1] ?? null;
  }

  getAll(name) {
    return this.#pairs.filter((pair) => matches(pair, name)).map(([, value]) => value);
  }

  has(name, value = undefined) {
    return this.#pairs.some((pair) => matches(pair, name, value));
  }

  set(name, value) {
    const first = this.#pairs.find((pair) => matches(pair, name));
    if (!first) {
      this.#pairs.push([`${name}`, `${value}`]);
      return this.#changed();
    }
    first[1] = `${value}`;
    this.#pairs = this.#pairs.filter((pair) => pair === first || !matches(pair, name));
    this.#changed();
  }

  sort() {
    this.#pairs.sort(([a], [b]) => Number(a > b) - Number(a < b));
    this.#changed();
  }

  entries() {
    return this.#iterator((pair) => pair);
  }

  keys() {
    return this.#iterator(([name]) => name);
  }

  values() {
    return this.#iterator(([, value]) => value);
  }

  [Symbol.iterator]() {
    return this.#iterator((pair) => pair);
  }

  forEach(callback, thisArg = undefined) {
    for (const [name, value] of this.#iterator((pair) => pair)) callback.call(thisArg, value, name, this);
  }

  toString() {
    return native.serializeQuery(this.#pairs);
  }

  /** A subclass may build its own `entries` on the other methods, so they do not use it. */
  #iterator(pick) {
    let next = 0;
    const take = () =>
      next < this.#pairs.length
        ? { value: pick([...this.#pairs[next++]]), done: false }
        : { value: undefined, done: true };
    const iterator = Object.create(Object.getPrototypeOf(Object.getPrototypeOf([].values())));
    hide(iterator, 'next', take);
    hide(iterator, INSPECT, (_depth, options, inspect) => {
      const rest = this.#pairs.slice(next).map((pair) => inspect(pick(pair), options));
      return `URLSearchParams Iterator { ${rest.join(', ')} }`;
    });
    return iterator;
  }

  #changed() {
    this.#onChange?.(() => native.serializeQuery(this.#pairs));
  }
}

defineInterface(URLSearchParams);
hide(URLSearchParams.prototype, INSPECT, function (depth, options, inspect) {
  if (depth < 0) return '[Object]';
  const entries = [...this].map((pair) => pair.map((part) => inspect(part, options)).join(' => '));
  const isLong = entries.join(', ').length > options.breakLength;
  const body = isLong ? `\n  ${entries.join(',\n  ')} ` : ` ${entries.join(', ')} `;
  return `URLSearchParams {${entries.length > 0 ? body : ''}}`;
});

/**
 * @param {string[]} pair
 * @param {unknown} name
 * @param {unknown} [value]
 */
function matches([pairName, pairValue], name, value) {
  return pairName === `${name}` && (value === undefined || pairValue === `${value}`);
}

const FIELDS = 'href origin protocol username password host hostname port pathname search hash'.split(' ');

class URL {
  /** @type {Record<string, string>} */
  #parsed = {};
  #params = new URLSearchParams();
  /**
   * Changes to `searchParams` wait until the address is read, since there may be thousands.
   * @type {(() => string) | undefined}
   */
  #newQuery;

  get #parts() {
    if (this.#newQuery) this.#parsed = native.change(this.#parsed.href, 'search', this.#newQuery());
    this.#newQuery = undefined;
    return this.#parsed;
  }

  static {
    for (const field of FIELDS) {
      Object.defineProperty(URL.prototype, field, {
        get() {
          return this.#parts[field];
        },
        set(value) {
          this.#become(field === 'href' ? parse(value) : native.change(this.#parts.href, field, `${value}`));
        },
        configurable: true,
      });
    }
  }

  /**
   * @param {unknown} input
   * @param {unknown} [base]
   */
  constructor(input, base = undefined) {
    this.#become(parse(input, base));
  }

  static canParse(input, base = undefined) {
    return tryParse(input, base) !== undefined;
  }

  static parse(input, base = undefined) {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  get searchParams() {
    return this.#params;
  }

  toString() {
    return this.#parts.href;
  }

  toJSON() {
    return this.#parts.href;
  }

  #become(parts) {
    [this.#parsed, this.#newQuery] = [parts, undefined];
    bindParams(this.#params, parts.search, (serialize) => (this.#newQuery = serialize));
  }
}

defineInterface(URL, FIELDS.toSpliced(-1, 0, 'searchParams'));

if (require('host:core').runtime === 'node10') {
  const show = URL.prototype[INSPECT];
  hide(URL.prototype, INSPECT, function (...args) {
    return show.apply(this, args).replace('{ href', '{\n  href');
  });
}

/** The blob that each `blob:` address of a page stands for. @type {Map<string, any>} */
const objectUrls = new Map();

const objectUrlMethods = {
  createObjectURL(blob) {
    const address = require('host:embedder').newBlobAddress();
    objectUrls.set(address, blob);
    return address;
  },
  revokeObjectURL(address) {
    objectUrls.delete(address);
  },
};

if (isBrowser) Object.assign(URL, objectUrlMethods);
else lacking(URL, 'URL', 'createObjectURL revokeObjectURL');

function tryParse(input, base) {
  return native.parse(`${input}`, base === undefined ? undefined : `${base}`);
}

function parse(input, base) {
  const parts = tryParse(input, base);
  if (parts) return parts;
  const error = failure(TypeError, {
    code: 'ERR_INVALID_URL',
    node: require('host:core').runtime === 'node10' ? `Invalid URL: ${input}` : 'Invalid URL',
    browser: `${failedTo('URL')} Invalid URL`,
  });
  throw isBrowser ? error : Object.assign(error, { input: `${input}` }, base !== undefined && { base: `${base}` });
}

module.exports = { objectUrls, URL, URLSearchParams };
