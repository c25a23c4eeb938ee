'use strict';
// `node:dns` knows one name, `localhost`. Looking it up takes a thread of the pool.

const { unsupported } = require('host:core');
const { submit } = require('host:pool');
const { LOOPBACK, ipVersion } = require('../net/addresses.js');
const { nextTick } = require('../process/next-tick.js');

const LOOKUP_MS = 0.3;

function lookup(host, ...rest) {
  const callback = rest.pop();
  const answer = (address, family) =>
    rest[0]?.all ? callback(null, [{ address, family }]) : callback(null, address, family);
  if (ipVersion(host)) {
    return nextTick(function resolveAddress() {
      answer(host, ipVersion(host));
    });
  }
  if (host !== 'localhost') unsupported(`a network connection to ${host}`);
  submit('dns.lookup', callback.name, 1, LOOKUP_MS, () => void answer(LOOPBACK, 4));
}

function promisedLookup(host, options) {
  return new Promise((resolve) => {
    lookup(host, options, (_, address, family) => resolve(options?.all ? address : { address, family }));
  });
}

lookup[Symbol.for('nodejs.util.promisify.customArgs')] = ['address', 'family'];

module.exports = { lookup, promises: { lookup: promisedLookup } };
