'use strict';
// From the code that a system call fails with to the error that Node makes of it.

const { runtime, unsupported } = require('host:core');

const REFUSED = 'ERR_ACCESS_DENIED';

const MEANINGS = {
  EACCES: 'permission denied',
  EBADF: 'bad file descriptor',
  EEXIST: 'file already exists',
  EFBIG: 'file too large',
  EINVAL: 'invalid argument',
  EIO: 'i/o error',
  EISDIR: 'illegal operation on a directory',
  ELOOP: 'too many symbolic links encountered',
  ENAMETOOLONG: 'name too long',
  ENOENT: 'no such file or directory',
  ENOSPC: 'no space left on device',
  ENOTDIR: 'not a directory',
  ENOTEMPTY: 'directory not empty',
  [REFUSED]: "outside the snippet's folder (--allow-read permits it)",
};

const errnoOf = (code) => -require('../errors/errno.js')[code === REFUSED ? 'EACCES' : code];

/**
 * Does `work`, which fails by throwing a code.
 * @template T
 * @param {string} name
 * @param {string[]} paths
 * @param {() => T} work
 * @returns {T}
 */
function syscall(name, paths, work) {
  try {
    return work();
  } catch (code) {
    if (typeof code !== 'string') throw code;
    const [errno, meaning] = [errnoOf(code), MEANINGS[code]];
    const [path, dest] = paths;
    const where = paths
      .filter((each) => each || runtime !== 'node10')
      .map((each) => ` '${each}'`)
      .join(' ->');
    const details = { errno, code, syscall: name, ...(paths.length > 0 && { path }), ...(dest && { dest }) };
    const error = new Error(`${code}: ${meaning}, ${name}${where}`);
    error.stack = error.stack?.replaceAll('\n    at Generator.next (<anonymous>)', '');
    throw Object.assign(error, details);
  }
}

/**
 * What `look` finds, or nothing if it fails with a code.
 * @template T
 * @param {() => T} look
 */
function peek(look) {
  try {
    return look();
  } catch (code) {
    if (typeof code !== 'string') throw code;
    return undefined;
  }
}

/** @param {number} errno */
function describeErrno(errno) {
  const [name, message] =
    Object.entries(MEANINGS).find(([code]) => errnoOf(code) === errno) ?? unsupported(`the error number ${errno}`);
  return { name, message };
}

module.exports = { describeErrno, peek, syscall };
