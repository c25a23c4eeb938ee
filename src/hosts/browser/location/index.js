'use strict';
// `location` and `history`. The page can move within itself, but never leave.

const { post } = require('host:browser');
const { milestone } = require('host:loading');
const { pageAddress } = require('host:network');
const { unsupported } = require('host:core');
const { defineInterface, failedTo } = require('../../web/globals/platform.js');
const { URL } = require('../../web/url/index.js');
const { RESOURCE_MS } = require('../network/server.js');

/** @type {{ url: any, state: unknown }[]} */
const entries = [{ url: new URL(pageAddress), state: null }];
let position = 0;
/** The entry that the latest `go` is on its way to. */
let destination;

const current = () => entries[position];
const resolve = (address) => new URL(address, current().url).toString();
const withoutHash = (url) => `${url}`.replace(/#.*/, '');

class Location {
  assign(address) {
    navigate(address);
  }

  replace(address) {
    navigate(address, replace);
  }

  reload() {
    leave(current().url);
  }

  toString() {
    return current().url.href;
  }
}

for (const part of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  Object.defineProperty(Location.prototype, part, {
    get: () => current().url[part],
    set(value) {
      if (part === 'hash') setHash(`#${value}`.replace('##', '#'));
      else navigate(part === 'href' ? value : Object.assign(new URL(current().url), { [part]: value }));
    },
    configurable: true,
  });
}

class History {
  scrollRestoration = 'auto';

  get length() {
    return entries.length;
  }

  get state() {
    return current().state;
  }

  pushState(state, _title, address = undefined) {
    push(entryFor('pushState', state, address));
  }

  replaceState(state, _title, address = undefined) {
    replace(entryFor('replaceState', state, address));
  }

  back() {
    this.go(-1);
  }

  forward() {
    this.go(1);
  }

  /** The entry is chosen now, whatever is pushed before the page gets there. Calls in a row add up. */
  go(steps = 0) {
    const [start, count] = [current(), entries.length];
    const entry = entries[entries.indexOf(destination ?? start) + Math.trunc(steps)];
    if (!entry || entry === (destination ?? start)) return;
    destination = entry;
    post({ kind: 'Event', api: 'popstate', delay: RESOURCE_MS }, () => {
      if (destination === entry) destination = undefined;
      if (entries.includes(entry)) traverse(entry, entries.length > count ? start : entry);
    });
  }
}

defineInterface(Location, ['href']);
defineInterface(History, ['length', 'state']);

function setHash(hash) {
  if (hash !== (current().url.hash || '#')) navigate(hash);
}

/** Follows a link. Until the page has loaded, that adds no entry. */
function navigate(address, enter = milestone() === 'complete' ? push : replace) {
  const [from, url] = [current().url, new URL(address, current().url)];
  if (!`${url}`.includes('#') || withoutHash(url) !== withoutHash(from)) return leave(url);
  if (`${url}` !== `${from}`) enter({ url, state: null });
  announceMove(from);
}

/** What was pushed meanwhile follows `entry`, in place of the entries up to `lastLost`. */
function traverse(entry, lastLost) {
  const from = current().url;
  position = entries.indexOf(entry);
  entries.splice(position + 1, entries.indexOf(lastLost) - position);
  announceMove(from);
}

/** The page goes on until the next one has arrived. */
function leave(url) {
  post({ kind: 'Network', api: 'navigation', delay: RESOURCE_MS }, () => unsupported(`navigation to ${url}`));
}

function announceMove(from) {
  const { fire } = require('../../web/events/index.js');
  const { HashChangeEvent, PopStateEvent } = require('../events/kinds.js');
  const { url, state } = current();
  if (url.hash !== from.hash && withoutHash(url) === withoutHash(from)) {
    post({ kind: 'Event', api: 'hashchange' }, () => {
      fire(globalThis, new HashChangeEvent('hashchange', { oldURL: from.href, newURL: url.href }));
    });
  }
  fire(globalThis, new PopStateEvent('popstate', { state }));
}

function entryFor(method, given, address) {
  const state = require('../../web/clone/index.js').structuredClone(given);
  const from = current().url;
  /** @type {any} */
  const url = new URL(address ?? from, from);
  if (url.origin === from.origin) return { url, state };
  const problem = `A history state object with URL '${url}' cannot be created in a document with origin '${from.origin}' and URL '${from}'.`;
  throw require('../dom/wrappers.js').domError('SecurityError', failedTo('History', method), problem);
}

function replace(entry) {
  Object.assign(current(), entry);
}

function push(entry) {
  entries.splice(++position, Infinity, entry);
}

module.exports = {
  History,
  Location,
  history: new History(),
  leave,
  location: new Location(),
  navigate,
  origin: current().url.origin,
  resolve,
};
