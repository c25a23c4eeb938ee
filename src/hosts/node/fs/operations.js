'use strict';
// Each call of `fs` about one file, written once for callbacks, promises and synchronous use.
//
// An operation is a generator. What comes before its first `yield` checks the arguments at once.
// Each `yield` is one round trip to the pool, and the first may foresee `{ trips, bytes }` in all.

const { runtime, unsupported } = require('host:core');
const disk = require('host:disk');
const { buffers, bytesOf, checkNotAborted, errors, optionsOf, pathOf, textOf } = require('./arguments.js');
const { changed } = require('./changes.js');
const { COPYFILE_EXCL, O_RDWR, O_WRONLY } = require('./constants.js');
const descriptors = require('./descriptors.js');
const { peek, syscall } = require('./errors.js');

const READ_CHUNK = runtime === 'node10' ? 8 * 1024 : 512 * 1024;
/** Node 26 opens, reads or writes, and closes a small file in one trip. */
const IS_FUSED = runtime === 'node26';

function statsOf(stat, options) {
  const { BigIntStats, Stats } = require('./stats.js');
  return new (options?.bigint ? BigIntStats : Stats)(stat);
}

/**
 * An operation of one trip on a path.
 * @param {string} name the system call
 * @param {(path: string, ...rest: any[]) => unknown} work
 */
function onPath(name, work) {
  return function* (given, ...rest) {
    const path = pathOf(given);
    yield;
    return syscall(name, [path], () => work(path, ...rest));
  };
}

/**
 * An operation of one trip on a descriptor.
 * @param {string} name the system call
 * @param {(file: import('host:disk').File, ...rest: any[]) => unknown} work
 */
function onDescriptor(name, work) {
  return function* (fd, ...rest) {
    descriptors.checkDescriptor(fd);
    yield;
    return descriptors.using(name, fd, ({ file }) => work(file, ...rest));
  };
}

/** Runs `use` on the descriptor `file`, or opens that path for it and closes it afterwards. */
function* withFile(file, flags, { trips, bytes = 0, isFused = false, mode = undefined }, use) {
  if (typeof file === 'number') return yield* use(file);
  const path = pathOf(file);
  yield { trips, bytes };
  const fd = descriptors.open(path, flags, mode);
  try {
    return yield* use(fd);
  } finally {
    if (!isFused) yield;
    descriptors.close(fd);
  }
}

/** @param {'callback' | 'promise' | 'sync'} manner Node 10's promise reads once more, to find the end */
function* readFile(given, options, manner) {
  const { encoding, flag = 'r', signal } = optionsOf(options);
  const file = typeof given === 'number' ? given : pathOf(given);
  checkNotAborted(signal);
  const size = typeof file === 'number' ? 0 : peek(() => disk.stat(file).size);
  const readsFor = (bytes) =>
    Math.max(1, Math.ceil(bytes / READ_CHUNK)) + Number(runtime === 'node10' && manner === 'promise');
  const isFused = IS_FUSED && typeof file !== 'number' && (size ?? 0) <= READ_CHUNK;
  const trips = size === undefined || isFused ? 1 : readsFor(size) + (IS_FUSED ? 2 : 3);
  const bytes = yield* withFile(file, descriptors.flagsOf(flag), { trips, bytes: size, isFused }, function* (fd) {
    if (!IS_FUSED || fd === file) yield { trips: 2 };
    const reads = isFused ? 0 : readsFor(descriptors.using('fstat', fd, (it) => it.file.stat().size));
    for (let done = 0; done < reads; done++) {
      checkNotAborted(signal);
      yield;
    }
    checkNotAborted(signal);
    const isNamed = isFused && manner !== 'sync' && peek(() => disk.kind(file)) === 'folder';
    return isNamed ? syscall('read', [file], () => disk.open(file).read(0, 0)) : descriptors.read(fd, Infinity);
  });
  return textOf(bytes, encoding);
}

function* writeFile(file, data, options, usualFlag = 'w') {
  const { encoding, flag = usualFlag, mode, signal } = optionsOf(options);
  const bytes = bytesOf(data, encoding);
  checkNotAborted(signal);
  const isFused = IS_FUSED && typeof file !== 'number' && bytes.length <= READ_CHUNK;
  yield* withFile(
    file,
    descriptors.flagsOf(flag),
    { trips: isFused ? 1 : 3, bytes: bytes.length, isFused, mode },
    function* (fd) {
      checkNotAborted(signal);
      if (!isFused) yield;
      descriptors.write(fd, bytes);
    },
  );
}

function* open(given, flags, mode) {
  const [path, bits] = [pathOf(given), descriptors.flagsOf(flags ?? 'r')];
  yield;
  return descriptors.open(path, bits, mode);
}

function* close(fd) {
  descriptors.checkDescriptor(fd);
  yield;
  descriptors.close(fd);
}

/** @returns {Generator<unknown, [number, unknown]>} the count, and the buffer */
function* read(fd, ...rest) {
  descriptors.checkDescriptor(fd);
  const [first, second, length, position] = rest;
  const range = Object(second) === second ? second : { offset: second, length, position };
  const options = ArrayBuffer.isView(first) ? { ...range, buffer: first } : Object(first);
  const buffer = options.buffer ?? buffers().alloc(16_384);
  const room = bytesOf(buffer).subarray(options.offset ?? 0);
  if (options.length > room.length) throw errors().outOfRange('length', `<= ${room.length}`, options.length);
  if (options.length === 0) return [0, buffer];
  yield;
  const bytes = descriptors.read(fd, options.length ?? room.length, options.position);
  room.set(bytes);
  return [bytes.length, buffer];
}

/** @returns {Generator<unknown, [number, unknown]>} the count, and the data */
function* write(fd, data, ...rest) {
  descriptors.checkDescriptor(fd);
  const isText = !ArrayBuffer.isView(data);
  const range = Object(rest[0]) === rest[0] ? rest[0] : { offset: rest[0], length: rest[1], position: rest[2] };
  const whole = bytesOf(data, isText ? rest[1] : undefined, 'buffer');
  const bytes = isText ? whole : whole.subarray(range.offset ?? 0).subarray(0, range.length ?? undefined);
  yield { bytes: bytes.length };
  return [descriptors.write(fd, bytes, isText ? rest[0] : range.position), data];
}

/** @returns {Generator<unknown, [number, unknown]>} the count, and the buffers */
function* writev(fd, parts, position) {
  const [count] = yield* write(fd, buffers().concat(parts.map((part) => bytesOf(part))), { position });
  return [count, parts];
}

/** @returns {Generator<unknown, [number, unknown]>} the count, and the buffers */
function* readv(fd, parts, position) {
  const views = parts.map((part) => bytesOf(part));
  const [count, whole] = yield* read(fd, buffers().concat(views), { position });
  views.reduce((start, view) => start + /** @type {any} */ (whole).copy(view, 0, start), 0);
  return [count, parts];
}

/**
 * An operation of one trip on two paths.
 * @param {string} name the system call
 * @param {string[]} labels of the arguments
 */
function onPaths(name, labels) {
  return function* (...given) {
    const paths = labels.map((label, index) => pathOf(given[index], label));
    yield;
    syscall(name, paths, () => disk[name](...paths));
    for (const path of name === 'rename' ? paths : paths.slice(1)) changed(path, 'rename');
  };
}

function* walkRealpath(given) {
  const path = require('../path/index.js').resolve(pathOf(given));
  const trips = path.split('/').length - 1;
  for (let done = 0; done < trips; done++) yield { trips };
  return syscall('lstat', [path], () => disk.realPath(path));
}

function* copyFile(source, target, mode) {
  const paths = [pathOf(source, 'src'), pathOf(target, 'dest')];
  yield;
  syscall('copyfile', paths, () => {
    const bytes = disk.open(paths[0]).read(0, Infinity);
    if (mode & COPYFILE_EXCL && peek(() => disk.kind(paths[1]))) throw 'EEXIST';
    descriptors.create(paths[1]).write(0, bytes);
    changed(paths[1], 'change');
  });
}

const unlink = onPath('unlink', (path) => {
  if (disk.linkStat(path).kind === 'folder') throw 'EISDIR';
  disk.remove(path);
  changed(path, 'rename');
});

function* ftruncate(fd, size = 0) {
  descriptors.checkDescriptor(fd);
  yield;
  descriptors.using('ftruncate', fd, ({ file, flags }) => {
    if (!(flags & (O_WRONLY | O_RDWR))) throw 'EINVAL';
    file.resize(size);
  });
}

const milliseconds = (time) => (time instanceof Date ? time.getTime() : Number(time) * 1000);
const touch = (file, accessed, modified) => file.touch(milliseconds(accessed), milliseconds(modified));

module.exports = {
  access: onPath('access', (path, wanted) => descriptors.checkAccess(path, wanted ?? 0)),
  appendFile: (file, data, options) => writeFile(file, data, options, 'a'),
  chmod: onPath('chmod', (path, mode) => disk.setMode(path, descriptors.modeOf(mode))),
  close,
  copyFile,
  fchmod: onDescriptor('fchmod', (file, mode) => file.setMode(descriptors.modeOf(mode))),
  fdatasync: onDescriptor('fdatasync', () => {}),
  fstat: onDescriptor('fstat', (file, options) => statsOf(file.stat(), options)),
  fsync: onDescriptor('fsync', () => {}),
  ftruncate,
  futimes: onDescriptor('futime', touch),
  link: onPaths('link', ['existingPath', 'newPath']),
  lstat: onPath('lstat', (path, options) => statsOf(disk.linkStat(path), options)),
  open,
  read,
  readFile,
  readlink: onPath('readlink', (path) => disk.linkTarget(path)),
  realpath: onPath('realpath', (path) => disk.realPath(path)),
  readv,
  rename: onPaths('rename', ['oldPath', 'newPath']),
  stat: onPath('stat', (path, options) => statsOf(disk.stat(path), options)),
  symlink: onPaths('symlink', ['target', 'path']),
  truncate: (path, size) => withFile(path, O_RDWR, { trips: 3 }, (fd) => ftruncate(fd, size)),
  unlink,
  utimes: onPath('utime', (path, accessed, modified) =>
    disk.kind(path) === 'folder' ? unsupported('fs.utimes of a folder') : touch(disk.open(path), accessed, modified),
  ),
  walkRealpath,
  write,
  writeFile,
  writev,
};
