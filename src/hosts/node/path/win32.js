'use strict';
// `path.win32`. After its drive or share, a path follows the POSIX rules with other slashes.

const { checkType } = require('../errors/index.js');
const posix = require('./posix.js');

const DEVICE = /^(?:[a-z]:|[\\/]{2}[^\\/]+[\\/]+[^\\/]+)?/i;

const forward = (path) => path.replaceAll('\\', '/');
const back = (path) => path.replaceAll('/', '\\');

/** The drive or the share, and the rest as a POSIX path. A share is always at its root. */
function split(path) {
  checkType(path, 'path', 'string');
  const [device = ''] = DEVICE.exec(path) ?? [];
  return [device, forward(path.slice(device.length)) || (device.length > 2 ? '/' : '')];
}

function normalize(path) {
  const [device, rest] = split(path);
  return back(device + posix.normalize(rest));
}

function join(...paths) {
  for (const path of paths) checkType(path, 'path', 'string');
  const [first = '', ...rest] = paths.filter(Boolean);
  const [device, start] = split(first);
  return back(device + posix.join(start || (device && rest.length > 0 ? '/' : ''), ...rest.map(forward)));
}

function resolve(...paths) {
  const parts = paths.map(split);
  const device = parts.findLast(([each]) => each)?.[0] ?? '';
  const onDevice = parts.filter(([each]) => !each || each.toLowerCase() === device.toLowerCase());
  return back(device + posix.resolve(...onDevice.map(([, rest]) => rest)));
}

function relative(from, to) {
  const [[fromDevice, start], [device, end]] = [from, to].map((path) => split(resolve(path)));
  if (fromDevice.toLowerCase() !== device.toLowerCase()) return resolve(to);
  const way = posix.relative(start.toLowerCase(), end.toLowerCase()).split('/').filter(Boolean);
  const ups = way.filter((name) => name === '..');
  const names = end.split('/');
  return [...ups, ...names.slice(names.length - (way.length - ups.length))].join('\\');
}

function parse(path) {
  const [device, rest] = split(path);
  const { root, dir, ...names } = posix.parse(rest);
  return { root: path.slice(0, device.length + root.length), dir: path.slice(0, device.length + dir.length), ...names };
}

function format({ root = '', dir = root, ...names }) {
  return (dir && dir !== root ? `${dir}\\` : root) + posix.format(names);
}

function toNamespacedPath(path) {
  return resolve(path)
    .replace(/^\\\\(?![?.])/, '\\\\?\\UNC\\')
    .replace(/^(?=[a-z]:)/i, '\\\\?\\');
}

const win32 = {
  basename: (path, suffix) => posix.basename(split(path)[1], suffix),
  delimiter: ';',
  dirname: (path) => parse(path).dir || '.',
  extname: (path) => parse(path).ext,
  format,
  isAbsolute: (path) => split(path)[1].startsWith('/'),
  join,
  normalize,
  parse,
  posix,
  relative,
  resolve,
  sep: '\\',
  toNamespacedPath,
};

module.exports = Object.assign(win32, { win32 });
