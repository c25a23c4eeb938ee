'use strict';
// What Chromium has and this model lacks. Any export is there to be found, and is named when used.

const { unsupported } = require('host:core');
const { hide } = require('../../web/globals/platform.js');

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

/**
 * Adds each member of one of Chromium's interfaces that `holder` lacks, so that using it names it.
 * @param {object} holder
 * @param {string} name
 */
function nameTheRest(holder, name) {
  const { methods = '', properties = '' } = require('../survey/interfaces.js')[name] ?? {};
  const refusal = (key) => () => unsupported(`${name}.${key}`);
  for (const key of methods.split(' ')) if (key && !(key in holder)) hide(holder, key, refusal(key));
  for (const key of properties.split(' ')) {
    if (key && !(key in holder))
      Object.defineProperty(holder, key, { get: refusal(key), set: refusal(key), configurable: true });
  }
}

const helpers = { absent, nameTheRest };

module.exports = new Proxy(helpers, { get: (_, name) => helpers[name] ?? absent(String(name)) });
