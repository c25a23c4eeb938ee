'use strict';
// What Chromium has and this model lacks. Any export is there to be found, and is named when used.

const { unsupported } = require('host:core');

/**
 * Calling it, constructing it or calling any of its members ends the run.
 * @param {string} name
 * @returns {any}
 */
function absent(name) {
  const refuse = function () {
    unsupported(name);
  };
  return new Proxy(refuse, {
    get: (_, key) =>
      typeof key === 'symbol' || key === 'then' || key in refuse ? refuse[key] : absent(`${name}.${key}`),
  });
}

module.exports = /** @type {{ absent: typeof absent }} */ (
  new Proxy({}, { get: (_, name) => (name === 'absent' ? absent : absent(String(name))) })
);
