'use strict';
// `process.env`. It holds what `--env` gave, and a note names any variable of the shell's that is missed.

const { env, noteIfInShell, noteListing } = require('host:process');

/** What the program has deleted would be absent in Node too. */
const deleted = new Set();

/** A trap that looks a variable up. */
const lookingUp = (find) => (variables, key) => {
  if (typeof key === 'string' && !(key in variables) && !deleted.has(key)) noteIfInShell(key);
  return find(variables, key);
};

module.exports = new Proxy(Object.fromEntries(env), {
  get: lookingUp(Reflect.get),
  has: lookingUp(Reflect.has),
  getOwnPropertyDescriptor: lookingUp(Reflect.getOwnPropertyDescriptor),
  set: (variables, key, value) => Reflect.set(variables, key, String(value)),
  deleteProperty(variables, key) {
    deleted.add(key);
    return Reflect.deleteProperty(variables, key);
  },
  ownKeys(variables) {
    // Packages list it as they load, in search of settings of their own.
    if (require('host:inspect').runningSource()?.includes('env')) noteListing();
    return Reflect.ownKeys(variables);
  },
});
