'use strict';
// Which calls `fs` and `fs/promises` have, in the version at hand.

const { runtime } = require('host:core');

const AFTER_NODE10 = ['cp', 'glob', 'opendir', 'readv', 'rm', 'statfs', 'writev'];

/** @param {string} text */
function names(text) {
  return text.split(/\s+/).filter((name) => runtime !== 'node10' || !AFTER_NODE10.includes(name));
}

module.exports = {
  ON_PATHS:
    names(`access appendFile chmod copyFile cp glob link lstat mkdir mkdtemp open opendir readFile readdir readlink realpath rename rm
    rmdir stat symlink truncate unlink utimes writeFile`),
  ON_DESCRIPTORS: names('close fchmod fdatasync fstat fsync ftruncate futimes read readv write writev'),
  LACKING: names('chown lchown lutimes statfs'),
  LACKING_ON_DESCRIPTORS: names('fchown'),
};
