'use strict';
// Which calls `fs` and `fs/promises` have, in the version at hand.

const { runtime } = require('host:core');

const AFTER_NODE10 = ['cp', 'glob', 'opendir', 'readv', 'rm', 'statfs', 'writev'];

/** @param {string} text */
function names(text) {
  return text.split(/\s+/).filter((name) => runtime !== 'node10' || !AFTER_NODE10.includes(name));
}

module.exports = {
  ON_PATHS: names(`access appendFile copyFile cp lstat mkdir mkdtemp open opendir readFile readdir readlink realpath rename rm
    rmdir stat truncate unlink utimes writeFile`),
  ON_DESCRIPTORS: names('close fdatasync fstat fsync ftruncate futimes read write writev'),
  LACKING: names('chmod chown glob lchown link lutimes statfs symlink'),
  LACKING_ON_DESCRIPTORS: names('fchmod fchown readv'),
};
