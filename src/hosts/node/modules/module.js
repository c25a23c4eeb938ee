'use strict';
// `node:module`.

const { builtinNames, requireFrom } = require('host:modules');

/** @param {unknown} file a path or a `file:` URL */
function createRequire(file) {
  const path = String(file).startsWith('file:') ? require('../url/index.js').fileURLToPath(file) : file;
  if (typeof path !== 'string' || !/^([a-z]:)?[/\\]/i.test(path)) {
    const reason = 'must be a file URL object, file URL string, or absolute path string';
    throw require('../errors/index.js').invalidArgValue('filename', file, reason);
  }
  return requireFrom(path.endsWith('/') ? `${path}index.js` : path);
}

/** @param {string} id */
function isBuiltin(id) {
  return builtinNames.includes(id) || builtinNames.includes(String(id).replace(/^node:/, ''));
}

module.exports = { builtinModules: builtinNames.toSorted(), createRequire, isBuiltin };
