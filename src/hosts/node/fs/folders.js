'use strict';
// The operations on folders. `operations.js` says how one is written.

const { runtime, unsupported } = require('host:core');
const disk = require('host:disk');
const path = require('../path/index.js');
const { errors, optionsOf, pathOf } = require('./arguments.js');
const { changed } = require('./changes.js');
const { UMASK, modeOf } = require('./descriptors.js');
const { peek, syscall } = require('./errors.js');
const { copyFile, readlink, symlink, unlink } = require('./operations.js');
const { Dirent } = require('./stats.js');

const TEMPORARY_LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

const list = (folder, name = 'scandir') => syscall(name, [folder], () => disk.list(folder));
const exists = (entry) => Boolean(peek(() => disk.kind(entry)));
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
    const mode = Object(options) === options ? options.mode : options;
    const make = (each) => {
      disk.makeFolder(each);
      changed(each, 'rename');
      if (mode != null) disk.setMode(each, modeOf(mode) & ~UMASK);
    };
    if (!options?.recursive) return make(folder);
    if (peek(() => disk.kind(folder)) === 'file') throw 'EEXIST';
    const missing = [];
    for (let next = folder; !exists(next); next = path.dirname(next)) {
      if (next === missing[0]) throw 'ENOENT';
      missing.unshift(next);
    }
    for (const next of missing) if (!exists(next)) make(next);
    return missing[0];
  });
}

function* mkdtemp(prefix) {
  const letter = (byte) => TEMPORARY_LETTERS[byte % TEMPORARY_LETTERS.length];
  const start = pathOf(prefix, 'prefix');
  const folder = start + Array.from(require('host:crypto').randomBytes(6), letter).join('');
  yield;
  syscall('mkdtemp', [`${start}XXXXXX`], () => disk.makeFolder(folder));
  return folder;
}

function* rmdir(given, options) {
  if (options?.recursive) return yield* rm(given, options);
  const folder = pathOf(given);
  yield;
  syscall('rmdir', [folder], () => {
    if (disk.linkStat(folder).kind === 'link') throw 'ENOTDIR';
    if (disk.list(folder).length > 0) throw 'ENOTEMPTY';
    disk.remove(folder);
    changed(folder, 'rename');
  });
}

/** Node looks at the path once before it starts. */
function* rm(given, options) {
  const target = pathOf(given);
  yield { trips: 3 };
  if (options?.force && !peek(() => disk.linkStat(target))) return yield;
  if (kindOf(target) === 'folder' && !options?.recursive) throw isFolder('rm', target);
  for (let left = tripsToRemove(target); left > 0; left--) yield;
  disk.remove(target);
  changed(target, 'rename');
}

/** Two for an entry. A folder with some takes two more, and those of its slowest: they go together. */
function tripsToRemove(root) {
  let [trips, level] = [2, kindOf(root) === 'folder' ? [root] : []];
  for (;;) {
    const entries = level.flatMap((folder) =>
      list(folder).map(([name, kind]) => ({ kind, entry: path.join(folder, name) })),
    );
    if (entries.length === 0) return trips;
    trips += 4;
    level = entries.filter(({ kind }) => kind === 'folder').map(({ entry }) => entry);
  }
}

/** Node looks at both paths, and at each folder above the target that is not the source's own. */
function* cp(source, target, options) {
  const [from, to] = [pathOf(source, 'src'), pathOf(target, 'dest')];
  if (!isWanted(from, to, options)) return;
  yield { trips: 5 };
  const [home, isFolderTree] = [path.resolve(from, '..'), kindOf(from) === 'folder'];
  if (isFolderTree && path.relative(from, to).split('/')[0] !== '..') {
    throw errors().coded(
      Error,
      'ERR_FS_CP_EINVAL',
      `Invalid src or dest: cp returned EINVAL (cannot copy ${from} to a subdirectory of self ${to}) ${to}`,
    );
  }
  for (let above = path.resolve(to, '..'); above !== home && above !== '/'; above = path.dirname(above)) {
    yield;
    if (!exists(above)) break;
  }
  yield;
  if (!exists(path.dirname(to))) yield* mkdir(path.dirname(to), { recursive: true });
  yield* copyEntry(from, to, options ?? {});
}

function isWanted(from, to, options) {
  const verdict = options?.filter?.(from, to) ?? !options?.filter;
  if (verdict instanceof Promise) unsupported('fs.cp with an async filter');
  return verdict;
}

function* copyEntry(from, to, options) {
  yield;
  const [kind, isTaken] = [options.dereference ? peek(() => disk.kind(from)) : kindOf(from), exists(to)];
  if (kind === 'folder') {
    const steps = copyFolder(from, to, options);
    if (runtime !== 'node26' || options.filter) return yield* steps;
    // Node 26 copies a whole tree in one trip.
    yield;
    while (!steps.next().done);
    return;
  }
  if (isTaken && options.force === false) {
    if (!options.errorOnExist) return;
    throw errors().coded(
      Error,
      'ERR_FS_CP_EEXIST',
      `Target already exists: cp returned EEXIST (${to} already exists) ${to}`,
    );
  }
  if (isTaken) yield* unlink(to);
  if (kind === 'link') return yield* symlink(path.resolve(from, '..', yield* readlink(from)), to);
  yield* copyFile(from, to);
  yield;
}

function* copyFolder(from, to, options) {
  if (!options.recursive) throw isFolder('cp', from);
  const isNew = !exists(to);
  if (isNew) yield* mkdir(to);
  const entries = yield* readdir(from);
  yield;
  for (const paths of entries.map((name) => [path.join(from, name), path.join(to, name)])) {
    if (!isWanted(paths[0], paths[1], options)) continue;
    yield;
    yield* copyEntry(paths[0], paths[1], options);
  }
  // Finding the end of the entries, closing the folder, and setting a new one's mode.
  for (let left = Number(entries.length > 0) + 1 + Number(isNew); left > 0; left--) yield;
}

/** It takes a trip for each folder that it looks into. */
function* glob(patterns, options) {
  const { cwd = '.', exclude = [], withFileTypes } = optionsOf(options);
  const { matcherOf } = require('../path/glob.js');
  const [wanted, unwanted] = [patterns, typeof exclude === 'function' ? [] : exclude].map((list) =>
    [list].flat().map(matcherOf),
  );
  const [found, folders] = [/** @type {unknown[]} */ ([]), new Set(wanted.map(({ base }) => base))];
  for (const folder of folders) {
    yield;
    const parent = path.resolve(pathOf(cwd), folder);
    for (const [name, kind] of peek(() => disk.list(parent)) ?? []) {
      const entry = path.join(folder, name);
      const result = withFileTypes ? new Dirent(name, kind, parent) : entry;
      if (typeof exclude === 'function' ? exclude(result) : unwanted.some(({ matches }) => matches(entry))) continue;
      if (wanted.some(({ matches }) => matches(entry))) found.push(result);
      if (kind === 'folder' && wanted.some(({ mayHold }) => mayHold(entry))) folders.add(entry);
    }
  }
  return found;
}

function* opendir(given) {
  const folder = pathOf(given);
  yield;
  const entries = list(folder, 'opendir').map(([name, kind]) => new Dirent(name, kind, folder));
  return new (require('./dir.js').Dir)(folder, entries);
}

function isFolder(name, folder) {
  const message = `Path is a directory: ${name} returned EISDIR (${name === 'cp' ? `${folder} is a directory (not copied)` : 'is a directory'}) ${folder}`;
  return Object.assign(errors().coded(Error, 'ERR_FS_EISDIR', message), { syscall: name, path: folder });
}

module.exports = { cp, glob, mkdir, mkdtemp, opendir, readdir, rm, rmdir };
