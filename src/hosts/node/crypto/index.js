'use strict';
// `node:crypto`: real hashes and keys. Randomness comes from the run's seed, so it is no secret.

const native = require('host:crypto');
const core = require('host:core');
const { submit } = require('host:pool');
const { lacking } = require('../../web/globals/platform.js');
const { checkCallback, checkInteger, checkType, coded, isNode10, outOfRange } = require('../errors/index.js');
const { buffers, bytesOf, textOf } = require('../fs/arguments.js');

/** The size of each hash, and the microseconds of one PBKDF2 round with it on a laptop. */
const HASHES = {
  md5: { size: 16, roundUs: 0.4 },
  sha1: { size: 20, roundUs: 0.3 },
  sha224: { size: 28, roundUs: 0.3 },
  sha256: { size: 32, roundUs: 0.3 },
  sha384: { size: 48, roundUs: 0.7 },
  sha512: { size: 64, roundUs: 0.7 },
};
/** Node knows these too, so the binding names them as missing. */
const OTHER_HASHES = /^(blake2|ripemd|rmd|sha3|sha512-|shake|sm3)/;
const BYTES_A_MS = 1e6;
const NEW_HASH_NS = 400;
const RANDOM_CALL_MS = 0.0015;
const SCRYPT_BLOCK_US = 0.3;
const JOB_MS = 0.05;

/** @param {unknown} given */
function hashNamed(given, refuse = () => coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${given}`)) {
  checkType(given, 'algorithm', 'string');
  const name = String(given)
    .toLowerCase()
    .replace(/^rsa-|(?<=^sha)-/g, '');
  if (!Object.hasOwn(HASHES, name) && !OTHER_HASHES.test(name)) throw refuse();
  return name;
}

const keys = () => require('./keys.js');

const bytesFrom = (data, name = 'data') =>
  bytesOf(data instanceof ArrayBuffer ? new Uint8Array(data) : data, undefined, name);

function digestOf(name, bytes, key) {
  core.work('digest()', bytes.length / BYTES_A_MS);
  return native.digest(name, bytes, key);
}

/** Equal jobs never end together, so a short one that waits for a thread ends after only the first. */
const SPREAD = 0.01;
let jobsUnderWay = 0;

/** Does `work` on the pool. */
function later(api, ms, callback, work) {
  checkCallback(callback);
  submit(`crypto.${api}`, callback.name, 1, JOB_MS + ms * (1 + SPREAD * Math.min(jobsUnderWay++, 3)), () => {
    jobsUnderWay--;
    callback(null, work());
  });
}

function now(api, ms, work) {
  core.work(`crypto.${api}()`, ms);
  return work();
}

function planKey(password, salt, rounds, size, digest) {
  checkType(digest, 'digest', 'string');
  const inputs = [bytesFrom(password, 'password'), bytesFrom(salt, 'salt')];
  checkInteger(rounds, 'iterations', isNode10 ? 0 : 1, 2 ** 31 - 1);
  checkInteger(size, 'keylen', 0, 2 ** 31 - 1);
  const name = hashNamed(digest);
  const { size: blockSize, roundUs } = HASHES[name] ?? HASHES.sha256;
  const ms = (rounds * roundUs * Math.ceil(size / blockSize)) / 1000;
  return { ms, work: () => derive(native.pbkdf2, name, ...inputs, rounds, size) };
}

function planScrypt(password, salt, size, options) {
  const inputs = [bytesFrom(password, 'password'), bytesFrom(salt, 'salt')];
  checkInteger(size, 'keylen', 0, 2 ** 31 - 1);
  const { cost = 16_384, blockSize = 8, parallelization = 1, maxmem = 32 * 2 ** 20 } = options ?? {};
  const { N = cost, r = blockSize, p = parallelization } = options ?? {};
  if (!(N > 1 && Number.isInteger(Math.log2(N)) && 128 * r * (N + p + 2) <= maxmem)) {
    throw coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', 'Invalid scrypt params');
  }
  const ms = (N * r * p * SCRYPT_BLOCK_US) / 1000;
  return { ms, work: () => derive(native.scrypt, ...inputs, [Math.log2(N), r, p], size) };
}

/** A demonstration of the pool asks for the same slow key several times over. */
const derived = new Map();

function derive(compute, ...args) {
  const question = JSON.stringify(args);
  if (!derived.has(question)) derived.set(question, compute(...args));
  return textOf(derived.get(question).slice());
}

function scrypt(password, salt, size, ...rest) {
  const callback = rest.pop();
  const { ms, work } = planScrypt(password, salt, size, rest[0]);
  later('scrypt', ms, callback, work);
}

function scryptSync(password, salt, size, options) {
  const { ms, work } = planScrypt(password, salt, size, options);
  return now('scryptSync', ms, work);
}

function pbkdf2(password, salt, rounds, size, digest, callback) {
  const { ms, work } = planKey(password, salt, rounds, size, digest);
  later('pbkdf2', ms, callback, work);
}

function pbkdf2Sync(password, salt, rounds, size, digest) {
  const { ms, work } = planKey(password, salt, rounds, size, digest);
  return now('pbkdf2Sync', ms, work);
}

function unpredictable(size) {
  core.note('Random', '');
  return native.randomBytes(size);
}

function randomBytes(size, callback) {
  checkType(size, 'size', 'number');
  if (!(size >= 0 && size < 2 ** 31)) throw outOfRange('size', `>= 0 && <= ${2 ** 31 - 1}`, size);
  const work = () => textOf(unpredictable(Math.trunc(size)));
  if (size === 0 && callback) return void callback(null, work());
  return callback === undefined
    ? now('randomBytes', RANDOM_CALL_MS + size / BYTES_A_MS, work)
    : later('randomBytes', size / BYTES_A_MS, callback, work);
}

function randomFillSync(target, offset = 0, size = undefined) {
  const unit = target?.BYTES_PER_ELEMENT ?? 1;
  const room = bytesFrom(target, 'buf')
    .subarray(offset * unit)
    .subarray(0, size && size * unit);
  room.set(unpredictable(room.length));
  return target;
}

function randomFill(target, ...rest) {
  later('randomFill', 0, rest.pop(), () => randomFillSync(target, ...rest));
}

/** Only the first call needs the pool. It fetches enough for those that follow. */
let hasRandomStore = false;

function randomInt(...args) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
  const [min, max] = args.length < 2 ? [0, args[0]] : args;
  checkInteger(min, 'min');
  checkInteger(max, 'max');
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  const work = () => min + (parseInt(unpredictable(6).toHex(), 16) % (max - min));
  const isAtHand = hasRandomStore;
  hasRandomStore = true;
  if (!callback) return work();
  if (isAtHand) require('../process/next-tick.js').nextTick(callback, undefined, work());
  else submit('crypto.randomInt', callback.name, 1, JOB_MS, () => void callback(undefined, work()));
}

function randomUUID() {
  const bytes = unpredictable(16);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toHex().replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function timingSafeEqual(a, b) {
  const [first, second] = [bytesFrom(a, 'buf1'), bytesFrom(b, 'buf2')];
  if (first.length === second.length) return buffers().compare(first, second) === 0;
  throw coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
}

function createHash(algorithm) {
  return core.natively(NEW_HASH_NS, () => {
    const name = hashNamed(algorithm, () => new Error('Digest method not supported'));
    return new (require('./hash.js').Hash)((bytes) => digestOf(name, bytes));
  });
}

function createHmac(algorithm, key) {
  return core.natively(2 * NEW_HASH_NS, () => {
    const [name, secret] = [hashNamed(algorithm), bytesFrom(key?.export?.() ?? key, 'key').slice()];
    return new (require('./hash.js').Hmac)((bytes) => digestOf(name, bytes, secret));
  });
}

function digest(algorithm, data) {
  return new Promise((resolve) => {
    const [name, bytes] = [hashNamed(algorithm?.name ?? algorithm), bytesFrom(data).slice()];
    submit('crypto.subtle.digest', '', 1, JOB_MS + bytes.length / BYTES_A_MS, () => {
      resolve(native.digest(name, bytes, undefined).buffer);
    });
  });
}

/** What `sign` and `verify` share. `conclude` gets the signature. */
function signOnPool(api, key, data, conclude) {
  return new Promise((resolve) => {
    const [name, secret, bytes] = [hashNamed(key.algorithm.hash.name), keys().secretOf(key), bytesFrom(data).slice()];
    submit(api, '', 1, JOB_MS + bytes.length / BYTES_A_MS, () => resolve(conclude(native.digest(name, bytes, secret))));
  });
}

const subtle = lacking(
  {
    digest,
    importKey: (...how) => new Promise((resolve) => resolve(Reflect.apply(keys().importKey, undefined, how))),
    sign: (_algorithm, key, data) => signOnPool('crypto.subtle.sign', key, data, (ours) => ours.buffer),
    verify: (_algorithm, key, given, data) =>
      signOnPool('crypto.subtle.verify', key, data, (ours) => buffers().compare(ours, bytesFrom(given)) === 0),
  },
  'crypto.subtle',
  'decrypt deriveBits deriveKey encrypt exportKey generateKey unwrapKey wrapKey',
);
const getRandomValues = (array) => randomFillSync(array);

module.exports = {
  get Hash() {
    return require('./hash.js').Hash;
  },
  get Hmac() {
    return require('./hash.js').Hmac;
  },
  get KeyObject() {
    return keys().KeyObject;
  },
  createHash,
  createHmac,
  createSecretKey: (key, encoding) => keys().createSecretKey(key, encoding),
  getHashes: () => Object.keys(HASHES),
  getRandomValues,
  hash: (algorithm, data, encoding = 'hex') => textOf(digestOf(hashNamed(algorithm), bytesFrom(data)), encoding),
  pbkdf2,
  pbkdf2Sync,
  pseudoRandomBytes: randomBytes,
  randomBytes,
  randomFill,
  randomFillSync,
  randomInt,
  randomUUID,
  scrypt,
  scryptSync,
  subtle,
  timingSafeEqual,
  webcrypto: { getRandomValues, randomUUID, subtle },
};
