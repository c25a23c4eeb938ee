'use strict';
// `node:querystring`.

const { parseQuery } = require('host:url');

function parse(query, separator, equals, options) {
  const parsed = Object.create(null);
  if (typeof query !== 'string') return parsed;
  const { maxKeys = 1000 } = options ?? {};
  const pairs = query
    .replaceAll('+', ' ')
    .split(separator || '&', maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined);
  for (const pair of pairs.filter(Boolean)) {
    const [rawName, ...rest] = pair.split(equals || '=');
    const [name, value] = [unescape(rawName), unescape(rest.join(equals || '='))];
    if (Array.isArray(parsed[name])) parsed[name].push(value);
    else parsed[name] = name in parsed ? [parsed[name], value] : value;
  }
  return parsed;
}

function stringify(object, separator, equals) {
  const pairs = Object.entries(typeof object === 'object' ? (object ?? {}) : {}).flatMap(([name, values]) =>
    [values].flat().map((value) => encodeURIComponent(name) + (equals || '=') + encodeURIComponent(textOf(value))),
  );
  return pairs.join(separator || '&');
}

/** Unlike `decodeURIComponent`, this puts up with malformed escapes. */
function unescape(text) {
  return parseQuery(`=${text.replace(/[&+]/g, encodeURIComponent)}`)[0][1];
}

function textOf(value) {
  return ['string', 'boolean', 'bigint'].includes(typeof value) || Number.isFinite(value) ? String(value) : '';
}

module.exports = { decode: parse, encode: stringify, escape: encodeURIComponent, parse, stringify, unescape };
