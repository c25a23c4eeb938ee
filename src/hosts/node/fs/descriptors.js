'use strict';
// Open files. These calls are immediate, and fail with Node's errors.

const disk = require('host:disk');
const { errors, textOf } = require('./arguments.js');
const { changed } = require('./changes.js');
const {
  O_APPEND,
  O_CREAT,
  O_EXCL,
  O_RDWR,
  O_TRUNC,
  O_WRONLY,
  R_OK,
  S_IFCHR,
  S_IFIFO,
  W_OK,
} = require('./constants.js');
const { peek, syscall } = require('./errors.js');

/** Node holds the lower numbers itself. */
const FIRST_FREE = 17;
const UMASK = 0o22;
const NOTHING = new Uint8Array();

/**
 * @typedef {object} Descriptor
 * @property {import('host:disk').File} file
 * @property {number} flags
 * @property {number} position
 * @property {string} [path]
 */

/**
 * A file that reads as empty.
 * @param {'stdout' | 'stderr'} [stream] where its writes go
 * @returns {import('host:disk').File}
 */
function device(stream = undefined) {
  return {
    stat: () => ({ kind: 'file', size: 0, modified_ms: 0, format: S_IFIFO }),
    read: () => NOTHING,
    write: (_, bytes) => stream && require('host:core').print(stream, textOf(bytes, 'utf8')),
    resize() {},
    setMode() {},
    touch() {},
  };
}

/** A folder can be opened, and fails only when it is read. */
function folder(stat) {
  const refuse = () => {
    throw 'EISDIR';
  };
  return { ...device(), stat: () => stat, read: refuse };
}

const DEVICES = {
  '/dev/stdin': { ...device(), read: (_, length) => require('../process/input.js').readInput(length) },
  '/dev/stdout': device('stdout'),
  '/dev/stderr': device('stderr'),
  '/dev/null': { ...device(), stat: () => ({ ...device().stat(), format: S_IFCHR }) },
};

/** @type {Map<number, Descriptor>} */
const table = new Map(
  Object.values(DEVICES)
    .slice(0, 3)
    .map((file, fd) => [fd, { file, flags: O_RDWR, position: 0 }]),
);
let lowestFree = FIRST_FREE;
/** Until the snippet sets a mode, none can stand in its way. */
let hasModes = false;

/**
 * @param {unknown} flags such as `'r'` or `'ax+'`
 * @returns {number}
 */
function flagsOf(flags) {
  if (typeof flags === 'number') return flags;
  if (typeof flags !== 'string' || !/^(s?r|rs|x?[wa]|[wa]x|as|sa)\+?$/.test(flags))
    throw errors().invalidArgValue('flags', flags);
  const has = (letter, bits) => (flags.includes(letter) ? bits : 0);
  const access = has('+', O_RDWR) || (flags.includes('r') ? 0 : O_WRONLY);
  return access | has('w', O_CREAT | O_TRUNC) | has('a', O_CREAT | O_APPEND) | has('x', O_EXCL);
}

/**
 * @param {string} path
 * @param {number} flags
 * @param {unknown} [mode] of a new file
 */
function open(path, flags, mode = undefined) {
  const file = Object.hasOwn(DEVICES, path) ? DEVICES[path] : syscall('open', [path], () => find(path, flags, mode));
  while (table.has(lowestFree)) lowestFree++;
  table.set(lowestFree, { file, flags, position: 0, path });
  return lowestFree;
}

function find(path, flags, mode) {
  const kind = peek(() => disk.kind(path));
  if (kind && flags & O_CREAT && flags & O_EXCL) throw 'EEXIST';
  if (kind === 'folder' && flags & (O_WRONLY | O_RDWR)) throw 'EISDIR';
  if (kind === 'folder') return folder(disk.stat(path));
  if (kind && hasModes) checkAccess(path, [R_OK, W_OK, R_OK | W_OK][flags & (O_WRONLY | O_RDWR)]);
  if (kind ? flags & O_TRUNC : flags & O_CREAT) {
    const file = create(path);
    if (!kind && mode != null) file.setMode(modeOf(mode) & ~UMASK);
    return file;
  }
  if (!kind) disk.invent(path);
  return disk.open(path);
}

/** @param {string} path */
function create(path) {
  const isNew = !peek(() => disk.kind(path));
  const file = disk.create(path);
  changed(path, isNew ? 'rename' : 'change');
  return file;
}

/** @param {any} given a number, or one in octal text */
function modeOf(given) {
  const mode = /^[0-7]+$/.test(given) && typeof given === 'string' ? parseInt(given, 8) : given;
  errors().checkInteger(mode, 'mode', 0, 2 ** 32 - 1);
  hasModes = true;
  return mode & 0o7777;
}

/**
 * The snippet's user owns every file.
 * @param {string} path
 * @param {number} wanted some of `R_OK`, `W_OK` and `X_OK`
 */
function checkAccess(path, wanted) {
  const { kind, mode = kind === 'folder' ? 0o700 : 0o600 } = disk.stat(path);
  if (wanted & ~(mode >> 6)) throw 'EACCES';
}

/**
 * @template T
 * @param {string} name the system call
 * @param {number} fd
 * @param {(descriptor: Descriptor) => T} work
 */
function using(name, fd, work) {
  return syscall(name, [], () => {
    const descriptor = table.get(fd);
    if (!descriptor) throw 'EBADF';
    return work(descriptor);
  });
}

/** @param {number} fd */
function close(fd) {
  using('close', fd, () => table.delete(fd));
  lowestFree = Math.max(FIRST_FREE, Math.min(lowestFree, fd));
}

/**
 * Without a `position`, this reads on from the descriptor's own.
 * @param {number} fd
 * @param {number} length
 * @param {unknown} [position]
 */
function read(fd, length, position = undefined) {
  return using('read', fd, (descriptor) => {
    if (descriptor.flags & O_WRONLY) throw 'EBADF';
    if (isPosition(position)) return descriptor.file.read(Number(position), length);
    const bytes = descriptor.file.read(descriptor.position, length);
    descriptor.position += bytes.length;
    return bytes;
  });
}

/**
 * @param {number} fd
 * @param {Uint8Array} bytes
 * @param {unknown} [position]
 */
function write(fd, bytes, position = undefined) {
  return using('write', fd, (descriptor) => {
    const { file, flags } = descriptor;
    if (!(flags & (O_WRONLY | O_RDWR))) throw 'EBADF';
    const asked = isPosition(position) ? Number(position) : descriptor.position;
    const start = flags & O_APPEND ? file.stat().size : asked;
    file.write(start, bytes);
    if (descriptor.path && bytes.length > 0) changed(descriptor.path, 'change');
    if (!isPosition(position)) descriptor.position = start + bytes.length;
    return bytes.length;
  });
}

function isPosition(position) {
  return ['number', 'bigint'].includes(typeof position) && position >= 0;
}

/** @param {any} fd */
function checkDescriptor(fd) {
  if (fd < 0 && errors().isNode10) throw errors().outOfRange('fd', `>= 0 && < ${2 ** 32}`, fd);
  if (!Number.isInteger(fd) || fd < 0) errors().checkInteger(fd, 'fd', 0, 2 ** 31 - 1);
}

module.exports = { UMASK, checkAccess, checkDescriptor, close, create, flagsOf, modeOf, open, read, using, write };
