'use strict';
// From the code that a system call fails with to the error that Node makes of it.

const { runtime, unsupported } = require('host:core');

const REFUSED = 'ERR_ACCESS_DENIED';

const ERRORS = {
  EACCES: [-13, 'permission denied'],
  EBADF: [-9, 'bad file descriptor'],
  EEXIST: [-17, 'file already exists'],
  EFBIG: [-27, 'file too large'],
  EINVAL: [-22, 'invalid argument'],
  EIO: [-5, 'i/o error'],
  EISDIR: [-21, 'illegal operation on a directory'],
  ELOOP: [-40, 'too many symbolic links encountered'],
  ENAMETOOLONG: [-36, 'name too long'],
  ENOENT: [-2, 'no such file or directory'],
  ENOSPC: [-28, 'no space left on device'],
  ENOTDIR: [-20, 'not a directory'],
  ENOTEMPTY: [-39, 'directory not empty'],
  [REFUSED]: [-13, "outside the snippet's folder (--allow-read permits it)"],
};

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
    const [errno, meaning] = ERRORS[code];
    const [path, dest] = paths;
    const where = paths.filter((each) => each || runtime !== 'node10').map((each) => ` '${each}'`).join(' ->');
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
  const [name, [, message]] = Object.entries(ERRORS).find((row) => row[1][0] === errno) ?? unsupported(`the error number ${errno}`);
  return { name, message };
}

module.exports = { describeErrno, peek, syscall };
