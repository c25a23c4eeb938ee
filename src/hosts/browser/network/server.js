'use strict';
// What a request is answered with: what `--respond` says, the file of that name in the snippet's folder, or else `{}`.

const { netMs, read } = require('host:network');
const { note } = require('host:core');
const { encodeUtf8 } = require('host:text');
const { chosenAnswer } = require('../../web/outside/responses.js');

/** Scripts, styles and images come from close by, and take this long rather than `--net-ms`. */
const RESOURCE_MS = 3;

/** A timer that is set for exactly a response's delay still comes before it. */
const RESPONSE_LAG_MS = 0.1;

const OK = { status: 200, statusText: 'OK' };
const TYPES = { html: 'text/html', js: 'text/javascript', mjs: 'text/javascript', json: 'application/json' };

/**
 * @param {string} address
 * @returns {{ bytes: Uint8Array, type: string }}
 */
function answer(address) {
  if (address.startsWith('data:')) return require('../../web/fetch/data-url.js').decodeData(address);
  if (address.startsWith('blob:')) return readBlob(address);
  const bytes = read(address);
  if (!bytes) note('SimulatedResponse', address.replace(/^http:\/\/localhost\/(?=.)/, ''));
  const extension = bytes ? /\.(\w+)(?:[?#]|$)/.exec(address.replace(/^\w+:\/\/[^/]*/, ''))?.[1] : 'json';
  return { bytes: bytes ?? encodeUtf8('{}'), type: `${TYPES[extension ?? ''] ?? 'text/plain'}; charset=utf-8` };
}

/**
 * The answer to a request of the page's own code.
 * @param {string} address
 * @returns {import('../../web/outside/responses.js').Answer}
 */
function respond(address) {
  if (/^(data|blob):/.test(address)) return respondLocally(address);
  const response = chosenAnswer(address, netMs) ?? { delay: netMs, ...OK, ...answer(address) };
  return { ...response, delay: response.delay + RESPONSE_LAG_MS };
}

/** A revoked blob, or base64 that is not valid, is a network error. */
function respondLocally(address) {
  try {
    return { delay: 0, ...OK, ...answer(address) };
  } catch {
    return { delay: 0, status: 0, statusText: '', type: '', bytes: new Uint8Array() };
  }
}

function readBlob(address) {
  const blob = require('../../web/url/index.js').objectUrls.get(address);
  if (!blob) throw new TypeError('Failed to fetch');
  return { bytes: require('../../web/blob/index.js').bytesOfBlob(blob), type: blob.type };
}

/**
 * A short name for a request, for its task to go by.
 * @param {string} api
 * @param {string} address
 */
function label(api, address) {
  return `${api} ${/([^/?#]{0,30})\/?(?:[?#]|$)/.exec(address)?.[1] ?? ''}`.trim();
}

module.exports = { RESOURCE_MS, answer, label, respond };
