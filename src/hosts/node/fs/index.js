'use strict';
// `node:fs`. Writes go to memory, never to the disk. The calls are in `operations.js` and `folders.js`.

const { note, runtime, unsupported } = require('host:core');
const constants = require('./constants.js');
const { LACKING, LACKING_ON_DESCRIPTORS, ON_DESCRIPTORS, ON_PATHS } = require('./names.js');
const { runLater, runNow } = require('./running.js');
const { start } = require('./start.js');

/** These give a count, and also hand the callback what they were given. */
const COUNTS = {
  read: ['bytesRead', 'buffer'],
  readv: ['bytesRead', 'buffers'],
  write: ['bytesWritten', 'buffer'],
  writev: ['bytesWritten', 'buffer'],
};

/** The failures that `throwIfNoEntry: false` turns into no result. */
const NO_ENTRY = { stat: ['ENOENT', 'ENOTDIR'], lstat: ['ENOENT'] };

/** @type {Record<string, any>} */
const fs = { constants };
if (runtime !== 'node26')
  for (const name of ['F_OK', 'R_OK', 'W_OK', 'X_OK']) Object.defineProperty(fs, name, { value: constants[name] });

for (const name of [...ON_PATHS, ...ON_DESCRIPTORS]) {
  fs[name] = named(name, (...args) => {
    const callback = takeCallback(name, args);
    const heard = name in COUNTS ? (error, result = [0, args[1]]) => callback(error, ...result) : callback;
    runLater(
      `fs.${name}`,
      start(name, name === 'readFile' ? [args[0], args[1], 'callback'] : args),
      heard,
      callback.name,
    );
  });
  fs[`${name}Sync`] = named(`${name}Sync`, (...args) => {
    try {
      const result = runNow(`fs.${name}Sync`, start(name, name === 'readFile' ? [args[0], args[1], 'sync'] : args));
      return name in COUNTS ? result[0] : result;
    } catch (error) {
      if (args[1]?.throwIfNoEntry === false && NO_ENTRY[name]?.includes(error.code)) return undefined;
      throw error;
    }
  });
  if (name in COUNTS) fs[name][Symbol.for('nodejs.util.promisify.customArgs')] = COUNTS[name];
}

const nativeRealpath = fs.realpath;

/** This one looks at each part of the path in turn. */
fs.realpath = function realpath(...args) {
  const callback = takeCallback('realpath', args);
  runLater('fs.realpath', start('walkRealpath', args), callback);
};
fs.realpath.native = nativeRealpath;
fs.realpathSync.native = fs.realpathSync;

fs.existsSync = function existsSync(path) {
  try {
    runNow('fs.existsSync', start('access', [path]));
    return true;
  } catch {
    return false;
  }
};

fs.exists = function exists(...args) {
  const callback = takeCallback('exists', args);
  try {
    runLater('fs.exists', start('access', args), (error) => callback(!error), callback.name);
  } catch {
    callback(false);
  }
};
fs.exists[Symbol.for('nodejs.util.promisify.custom')] = (path) => new Promise((resolve) => fs.exists(path, resolve));

fs.watch = (target, options, listener) => require('./watch.js').watch(target, options, listener);
fs.createReadStream = (path, options) => new fs.ReadStream(path, options);
fs.createWriteStream = (path, options) => new fs.WriteStream(path, options);

const LAZY = {
  Dir: () => require('./dir.js').Dir,
  Dirent: () => require('./stats.js').Dirent,
  ReadStream: () => require('./streams.js').ReadStream,
  Stats: () => require('./stats.js').Stats,
  WriteStream: () => require('./streams.js').WriteStream,
  promises: () => require('./promises.js'),
};
for (const [name, get] of Object.entries(LAZY)) {
  const set = (value) => Object.defineProperty(fs, name, { value, writable: true });
  Object.defineProperty(fs, name, { get, set, enumerable: true, configurable: true });
}

const lackingTwice = [...LACKING, ...LACKING_ON_DESCRIPTORS].flatMap((name) => [name, `${name}Sync`]);
for (const name of [...lackingTwice, 'mkdtempDisposableSync', 'openAsBlob', 'unwatchFile', 'watchFile']) {
  fs[name] = () => unsupported(`fs.${name}`);
}

function named(name, call) {
  return Object.defineProperty(call, 'name', { value: name });
}

/** Takes the callback, and whatever follows it, off the arguments. */
function takeCallback(name, args) {
  const index = args.findIndex((argument) => typeof argument === 'function');
  if (index >= 0) return args.splice(index)[0];
  if (name === 'close') return () => {};
  note('NotACallback', `fs.${name}`);
  return require('../errors/index.js').checkCallback(args.length > 1 ? args.at(-1) : undefined, 'cb');
}

module.exports = fs;
