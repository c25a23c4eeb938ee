'use strict';
// Cookies, in memory. Of their attributes, only an expiry that has passed counts.

const { post } = require('host:browser');

/** They are kept in another process. */
const ROUND_TRIP_MS = 1;

/** @type {Map<string, string>} */
const jar = new Map();

const readCookies = () => [...jar].map(([name, value]) => (name ? `${name}=${value}` : value)).join('; ');

/** @param {string} text as for `document.cookie` */
function writeCookie(text) {
  const [, name = '', value = ''] = /^\s*(?:([^=;]*?)\s*=)?\s*([^;]*?)\s*(?:;|$)/.exec(text) ?? [];
  const expiry = /;\s*expires=([^;]*)/i.exec(text)?.[1] ?? '';
  if (/;\s*max-age=(-|0)/i.test(text) || Date.parse(expiry) < Date.now()) jar.delete(name);
  else jar.set(name, value);
}

const nameOf = (nameOrOptions) => nameOrOptions?.name ?? nameOrOptions;

function matching(nameOrOptions) {
  const all = [...jar].map(([name, value]) => ({ name, value }));
  return all.filter(({ name }) => name === (nameOf(nameOrOptions) ?? name));
}

function later(work) {
  return new Promise((resolve) =>
    post({ kind: 'Event', api: 'cookieStore', delay: ROUND_TRIP_MS }, () => resolve(work())),
  );
}

const cookieStore = {
  get: (which) => later(() => matching(which)[0] ?? null),
  getAll: (which) => later(() => matching(which)),
  set: (which, value) => later(() => void jar.set(`${nameOf(which)}`, `${value ?? which.value}`)),
  delete: (which) => later(() => void jar.delete(`${nameOf(which)}`)),
};

module.exports = { cookieStore, readCookies, writeCookie };
