'use strict';
// `location` and `history`. The page can move within itself, but never leave.

const { post } = require('host:browser');
const { pageAddress } = require('host:network');
const { unsupported } = require('host:core');
const { defineInterface } = require('../../web/globals/platform.js');
const { URL } = require('../../web/url/index.js');
const { RESOURCE_MS } = require('../network/server.js');

/** @type {{ url: any, state: unknown }[]} */
const entries = [{ url: new URL(pageAddress), state: null }];
let position = 0;

const current = () => entries[position];
const resolve = (address) => new URL(address, current().url).toString();
const withoutHash = (url) => `${url}`.replace(/#.*/, '');

class Location {
  assign(address) {
    navigate(address);
  }

  replace(address) {
    navigate(address);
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
    push(entryFor(state, address));
  }

  replaceState(state, _title, address = undefined) {
    entries[position] = entryFor(state, address);
  }

  back() {
    this.go(-1);
  }

  forward() {
    this.go(1);
  }

  go(steps = 0) {
    post({ kind: 'Event', api: 'popstate', delay: RESOURCE_MS }, () => {
      const from = current().url;
      if (!entries[position + steps] || steps === 0) return;
      position += steps;
      announceMove(from);
    });
  }
}

defineInterface(Location, ['href']);
defineInterface(History, ['length', 'state']);

function setHash(hash) {
  if (hash !== (current().url.hash || '#')) navigate(hash);
}

/** Follows a link. */
function navigate(address) {
  const [from, url] = [current().url, new URL(address, current().url)];
  if (!`${url}`.includes('#') || withoutHash(url) !== withoutHash(from)) return leave(url);
  if (`${url}` !== `${from}`) push({ url, state: null });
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
  fire(globalThis, new PopStateEvent('popstate', { state }));
  if (url.hash === from.hash) return;
  post({ kind: 'Event', api: 'hashchange' }, () => {
    fire(globalThis, new HashChangeEvent('hashchange', { oldURL: from.href, newURL: url.href }));
  });
}

function entryFor(state, address) {
  return {
    url: new URL(address ?? current().url, current().url),
    state: require('../../web/clone/index.js').structuredClone(state),
  };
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
