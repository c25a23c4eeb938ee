'use strict';
// The operations on folders. `operations.js` says how one is written.

const disk = require('host:disk');
const path = require('../path.js');
const { errors, optionsOf, pathOf } = require('./arguments.js');
const { peek, syscall } = require('./errors.js');
const { copyFile, unlink } = require('./operations.js');
const { Dirent } = require('./stats.js');

const TEMPORARY_LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

const list = (folder, name = 'scandir') => syscall(name, [folder], () => disk.list(folder));
const kindOf = (entry) => syscall('lstat', [entry], () => disk.linkStat(entry).kind);

function* readdir(given, options) {
  const root = pathOf(given);
  const { recursive, withFileTypes } = optionsOf(options);
  yield;
  const found = [];
  const folders = [''];
  for (const inner of folders) {
    const folder = inner ? path.join(root, inner) : root;
    for (const [name, kind] of list(folder)) {
      found.push(withFileTypes ? new Dirent(name, kind, folder) : path.join(inner, name));
      if (recursive && kind === 'folder') folders.push(path.join(inner, name));
    }
  }
  return found;
}

/** With `recursive`, the result is the first folder that had to be made. */
function* mkdir(given, options) {
  const folder = pathOf(given);
  yield;
  return syscall('mkdir', [folder], () => {
    if (!options?.recursive) return void disk.makeFolder(folder);
    if (peek(() => disk.kind(folder)) === 'file') throw 'EEXIST';
    const missing = [];
    for (let next = folder; !peek(() => disk.kind(next)); next = path.dirname(next)) {
      if (next === missing[0]) throw 'ENOENT';
      missing.unshift(next);
    }
    for (const next of missing) if (!peek(() => disk.kind(next))) disk.makeFolder(next);
    return missing[0];
  });
}

function* mkdtemp(prefix) {
  const letter = (byte) => TEMPORARY_LETTERS[byte % TEMPORARY_LETTERS.length];
  const start = pathOf(prefix, 'prefix');
  const folder = start + Array.from(require('host:codecs').randomBytes(6), letter).join('');
  yield;
  syscall('mkdtemp', [`${start}XXXXXX`], () => disk.makeFolder(folder));
  return folder;
}

function* rmdir(given, options) {
  if (options?.recursive) return yield* rm(given, options);
  const folder = pathOf(given);
  yield;
  syscall('rmdir', [folder], () => {
    if (disk.list(folder).length > 0) throw 'ENOTEMPTY';
    disk.remove(folder);
  });
}

/** Node looks at the path twice before it starts. It empties the entries of a folder together. */
function* rm(given, options) {
  const target = pathOf(given);
  yield { trips: 3 };
  if (options?.force && !peek(() => disk.kind(target))) return yield;
  const kind = kindOf(target);
  if (kind === 'folder' && !options?.recursive) throw isFolder('rm', target);
  yield;
  if (kind !== 'folder') return yield* unlink(target);
  const laterTrips = list(target).length > 0 ? 5 : 1;
  for (let done = 0; done < laterTrips; done++) yield;
  disk.remove(target);
}

function* cp(source, target, options) {
  const [from, to] = [pathOf(source, 'src'), pathOf(target, 'dest')];
  if (options?.filter) require('host:core').unsupported('fs.cp with a filter');
  yield { trips: 2 };
  if (kindOf(from) !== 'folder') {
    yield* mkdir(path.dirname(to), { recursive: true });
    return yield* copyFile(from, to);
  }
  if (!options?.recursive) throw isFolder('cp', from);
  const entries = list(from);
  yield* mkdir(to, { recursive: true });
  for (const [name] of entries) yield* cp(path.join(from, name), path.join(to, name), options);
}

function* opendir(given) {
  const folder = pathOf(given);
  yield;
  const entries = list(folder, 'opendir').map(([name, kind]) => new Dirent(name, kind, folder));
  return new (require('./dir.js').Dir)(folder, entries);
}

function isFolder(name, folder) {
  const message = `Path is a directory: ${name} returned EISDIR (is a directory) ${folder}`;
  return Object.assign(errors().coded(Error, 'ERR_FS_EISDIR', message), { syscall: name, path: folder });
}

module.exports = { cp, mkdir, mkdtemp, opendir, readdir, rm, rmdir };
