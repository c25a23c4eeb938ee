'use strict';
// `path.posix`.

const { checkType } = require('../errors/index.js');

function normalize(path) {
  checkType(path, 'path', 'string');
  const root = isAbsolute(path) ? '/' : '';
  const kept = [];
  for (const name of namesIn(path)) {
    if (name !== '..') kept.push(name);
    else if (kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (!root) kept.push(name);
  }
  const body = kept.join('/') || (root ? '' : '.');
  return root + body + (body && path.endsWith('/') ? '/' : '');
}

function join(...paths) {
  for (const path of paths) checkType(path, 'path', 'string');
  return normalize(paths.filter(Boolean).join('/'));
}

function resolve(...paths) {
  paths.forEach((path, index) => checkType(path, `paths[${index}]`, 'string'));
  const start = paths.findLastIndex(isAbsolute);
  const parts = start < 0 ? [globalThis.process.cwd(), ...paths] : paths.slice(start);
  return join(...parts, '.');
}

function relative(from, to) {
  const [here, there] = [namesIn(resolve(from)), namesIn(resolve(to))];
  const parting = here.findIndex((name, index) => name !== there[index]);
  const shared = parting < 0 ? here.length : parting;
  return [...here.slice(shared).fill('..'), ...there.slice(shared)].join('/');
}

function isAbsolute(path) {
  checkType(path, 'path', 'string');
  return path.startsWith('/');
}

function parse(path) {
  const root = isAbsolute(path) ? '/' : '';
  const trimmed = path.replace(/\/+$/, '');
  const slash = trimmed.lastIndexOf('/');
  const base = trimmed.slice(slash + 1);
  const dot = base === '..' ? -1 : base.lastIndexOf('.');
  const ext = dot > 0 ? base.slice(dot) : '';
  return {
    root,
    dir: slash > 0 ? trimmed.slice(0, slash) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

function format({ root = '', dir = root, base = '', name = '', ext = '' }) {
  const file = base || name + (ext && !ext.startsWith('.') ? `.${ext}` : ext);
  return dir && dir !== root ? `${dir}/${file}` : root + file;
}

function basename(path, suffix = '') {
  const { base } = parse(path);
  if (suffix === path) return '';
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

function namesIn(path) {
  return path.split('/').filter((name) => name !== '' && name !== '.');
}

const functions = {
  basename,
  dirname: (path) => parse(path).dir || '.',
  extname: (path) => parse(path).ext,
  format,
  isAbsolute,
  join,
  matchesGlob: (path, pattern) => require('./glob.js').matcherOf(pattern).matches(path),
  normalize,
  parse,
  relative,
  resolve,
  toNamespacedPath: (path) => path,
};

const posix = { ...functions, sep: '/', delimiter: ':' };

module.exports = Object.assign(posix, { posix });
