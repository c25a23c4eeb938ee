'use strict';

const LOOPBACK = '127.0.0.1';
const OCTET = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IPV4 = new RegExp(`^(${OCTET}\\.){3}${OCTET}$`);

/** @param {unknown} text */
function ipVersion(text) {
  if (IPV4.test(`${text}`)) return 4;
  const isIpv6 = /^[\da-f.]*:[\da-f:.]+$/i.test(`${text}`) && require('host:url').parse(`http://[${text}]`, undefined);
  return isIpv6 ? 6 : 0;
}

/**
 * Whether the host is this machine, the only one that there is.
 * @param {string} host
 */
function isLocal(host) {
  return ['localhost', '0.0.0.0', '::', '::1'].includes(host) || (host.startsWith('127.') && ipVersion(host) === 4);
}

/**
 * The arguments of `listen` and `connect`, in whichever form they come.
 * @param {any[]} args
 * @returns {[Record<string, any>, Function | undefined]}
 */
function addressAndCallback(args) {
  const [first, second] = args;
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (typeof first === 'string' && Number.isNaN(Number(first))) return [{ path: first }, callback];
  return [
    { port: first === callback ? undefined : first, host: typeof second === 'string' ? second : undefined },
    callback,
  ];
}

/** @param {unknown} given */
function checkPort(given, name = 'Port') {
  const port = Number(given);
  if (Number.isInteger(port) && port >= 0 && port < 65_536) return port;
  const { coded, describe } = require('../errors/index.js');
  throw coded(RangeError, 'ERR_SOCKET_BAD_PORT', `${name} should be >= 0 and < 65536. Received ${describe(given)}.`);
}

/**
 * @param {string} syscall
 * @param {string} code
 * @param {{ address: string, port?: number }} [where]
 */
function systemError(syscall, code, where = undefined) {
  const meaning = code === 'EADDRINUSE' ? ': address already in use' : '';
  const place = where ? ` ${where.address}${where.port ? `:${where.port}` : ''}` : '';
  const errno = require('../errors/index.js').isNode10 ? code : -require('../errors/errno.js')[code];
  const numbers = syscall === 'listen' ? { code, errno } : { errno, code };
  return Object.assign(new Error(`${syscall} ${code}${meaning}${place}`), numbers, { syscall }, where);
}

module.exports = { LOOPBACK, addressAndCallback, checkPort, ipVersion, isLocal, systemError };
