'use strict';
// `node:path`. It is the POSIX form by default: a snippet's files have such names on every system.

module.exports = Object.defineProperty(require('./posix.js'), 'win32', {
  get: () => require('./win32.js'),
  enumerable: true,
  configurable: true,
});
