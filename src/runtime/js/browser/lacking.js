'use strict';
// What Chromium has and this model lacks. Any export is there to be found, and is named when used.

const { unsupported } = require('host:core');

/**
 * Calling it, constructing it, taking it for a value or doing so to any of its members ends the run.
 * @param {string} name
 * @returns {any}
 */
function absent(name) {
  const refuse = function () {
    unsupported(name);
  };
  // Some are classes whose instances do exist.
  const ownMembers = {
    [Symbol.hasInstance]: (value) => hasTag(value, name),
    [Symbol.toPrimitive]: refuse,
    then: undefined,
  };
  return new Proxy(refuse, {
    get(_, key) {
      if (Object.hasOwn(ownMembers, key)) return ownMembers[key];
      return typeof key === 'symbol' || key in refuse ? refuse[key] : absent(`${name}.${key}`);
    },
  });
}

function hasTag(value, name) {
  for (let at = Object(value); at !== null; at = Object.getPrototypeOf(at)) {
    if (at[Symbol.toStringTag] === name) return true;
  }
  return false;
}

module.exports = /** @type {{ absent: typeof absent }} */ (
  new Proxy({}, { get: (_, name) => (name === 'absent' ? absent : absent(String(name))) })
);
