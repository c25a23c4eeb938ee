'use strict';
// `node:timers`.

const { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } = /** @type {any} */ (globalThis);

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
  get promises() {
    return require('./timers/promises.js');
  },
};
