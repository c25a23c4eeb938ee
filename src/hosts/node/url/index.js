'use strict';
// `node:url`: the standard classes, file addresses, and the older `url.parse`.

const { URL, URLSearchParams } = require('../../web/url/index.js');
const { checkType, coded } = require('../errors/index.js');
const path = require('../path/index.js');
const querystring = require('../querystring/index.js');

const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');
const ADDRESS = /^(?:([a-z][a-z\d+.-]*:)(?:(\/\/)(?:([^/?#]*)@)?([^/?#]*))?)?([^?#]*)(\?[^#]*)?(#.*)?$/is;

class Url {
  constructor() {
    for (const field of FIELDS) this[field] = null;
  }
}

function parse(address, parsesQuery = false) {
  checkType(address, 'url', 'string');
  const escaped = address.trim().replace(/[ "<>^`{|}]/g, encodeURIComponent);
  const [, protocol, slashes, auth, host, given, search, hash] = ADDRESS.exec(escaped) ?? [];
  const [, hostname, port] = host === undefined ? [] : (/^\[?(.*?)\]?(?::(\d+))?$/.exec(host.toLowerCase()) ?? []);
  const pathname = given || (host ? '/' : null);
  const query = search?.slice(1);
  const fields = {
    protocol: protocol?.toLowerCase(),
    slashes: slashes && true,
    auth: auth && decodeURIComponent(auth),
    host: host?.toLowerCase(),
    port,
    hostname,
    hash,
    search,
    query: parsesQuery ? querystring.parse(query) : query,
    pathname,
    path: (pathname ?? '') + (search ?? '') || null,
  };
  const url = new Url();
  for (const field of FIELDS) url[field] = fields[field] ?? null;
  return Object.assign(url, { href: format(url) });
}

function format(url, options = undefined) {
  if (url instanceof URL) return withoutParts(url, options ?? {}).toString();
  if (typeof url === 'string') return format(parse(url));
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ':') : '';
  const hostname = /^[^[]*:/.test(url.hostname) ? `[${url.hostname}]` : (url.hostname ?? '');
  const host = url.host || hostname + (url.port ? `:${url.port}` : '');
  const slashes = url.slashes || (host && /^(https?|ftp|file|wss?):$/.test(protocol)) ? '//' : '';
  const auth = url.auth && host ? `${encodeURIComponent(url.auth).replace('%3A', ':')}@` : '';
  const pathname = slashes ? startingWith('/', url.pathname) : (url.pathname ?? '');
  const search = startingWith('?', url.search || querystring.stringify(url.query));
  return protocol + slashes + auth + host + pathname + search + startingWith('#', url.hash);
}

function withoutParts(url, { auth = true, fragment = true, search = true }) {
  const dropped = [!auth && { username: '', password: '' }, !fragment && { hash: '' }, !search && { search: '' }];
  return Object.assign(new URL(url), ...dropped);
}

function resolve(from, to) {
  const placeholder = 'relative://';
  return new URL(to, new URL(from, `${placeholder}/`)).toString().replace(placeholder, '');
}

function fileURLToPath(address) {
  const { protocol, pathname } = /** @type {any} */ (new URL(address));
  if (protocol !== 'file:') throw coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  return decodeURIComponent(pathname);
}

function pathToFileURL(file) {
  const absolute = path.resolve(file) + (/.\/$/.test(file) ? '/' : '');
  return new URL(`file://${absolute.replace(/[%?#\\\n\r\t]/g, encodeURIComponent)}`);
}

function startingWith(mark, text) {
  return !text || text.startsWith(mark) ? (text ?? '') : mark + text;
}

function urlToHttpOptions({ protocol, hostname, hash, search, pathname, href, port, username, password }) {
  return {
    __proto__: null,
    ...{ protocol, hostname: hostname.replace(/[[\]]/g, ''), hash, search, pathname, path: pathname + search, href },
    ...(port && { port: Number(port) }),
    ...((username || password) && { auth: decodeURIComponent(`${username}:${password}`) }),
  };
}

const domainToASCII = (domain) => Object(URL.parse(`http://${domain}`)).hostname ?? '';

module.exports = {
  domainToASCII,
  urlToHttpOptions,
  URL,
  URLSearchParams,
  Url,
  fileURLToPath,
  format,
  parse,
  pathToFileURL,
  resolve,
};
