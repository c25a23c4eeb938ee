'use strict';

const { S_IFCHR, S_IFDIR, S_IFIFO, S_IFLNK, S_IFMT, S_IFREG } = require('./constants.js');

const MODES = { file: S_IFREG | 0o644, folder: S_IFDIR | 0o755, link: S_IFLNK | 0o777 };
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const FORMATS = {
  isFile: S_IFREG,
  isDirectory: S_IFDIR,
  isSymbolicLink: S_IFLNK,
  isBlockDevice: 0o060000,
  isCharacterDevice: S_IFCHR,
  isFIFO: S_IFIFO,
  isSocket: 0o140000,
};

/** Only the kind, the size, the time of the last change and what the snippet has set are real. */
class Stats {
  /** @param {import('host:disk').Stat} stat */
  constructor({
    kind,
    size,
    modified_ms: modified,
    accessed_ms: accessed = modified,
    mode = MODES[kind],
    format = MODES[kind] & S_IFMT,
  }) {
    const blocks = Math.ceil(size / 4096) * 8;
    Object.assign(this, {
      dev: 1,
      mode: format | (mode & ~S_IFMT),
      nlink: 1,
      uid: 1000,
      gid: 1000,
      rdev: 0,
      blksize: 4096,
      ino: 1,
      size,
      blocks,
    });
    for (const time of TIMES) this[`${time}Ms`] = time === 'atime' ? accessed : modified;
  }
}

class BigIntStats extends Stats {
  /** @param {import('host:disk').Stat} stat */
  constructor(stat) {
    super(stat);
    for (const [name, value] of Object.entries(this)) this[name] = BigInt(Math.floor(value));
    for (const time of TIMES) this[`${time}Ns`] = this[`${time}Ms`] * 1_000_000n;
  }
}

for (const time of TIMES) {
  Object.defineProperty(Stats.prototype, time, {
    get() {
      return new Date(Math.round(Number(this[`${time}Ms`])));
    },
    enumerable: true,
  });
}

const TYPE = Symbol('type');

class Dirent {
  /**
   * @param {string} name
   * @param {import('host:disk').Kind} kind
   * @param {string} parentPath
   */
  constructor(name, kind, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[TYPE] = Object.keys(MODES).indexOf(kind) + 1;
  }
}

for (const [method, format] of Object.entries(FORMATS)) {
  Stats.prototype[method] = function () {
    return (Number(this['mode']) & S_IFMT) === format;
  };
  Dirent.prototype[method] = function () {
    return (Object.values(MODES)[this[TYPE] - 1] & S_IFMT) === format;
  };
}

module.exports = { BigIntStats, Dirent, Stats };
