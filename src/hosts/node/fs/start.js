'use strict';
// Finds an operation by its name. Those on folders are loaded only if one is asked for.

/**
 * Starts the operation of this name.
 * @param {string} name
 * @param {unknown[]} args
 * @returns {import('./running.js').Operation}
 */
function start(name, args) {
  return (require('./operations.js')[name] ?? require('./folders.js')[name])(...args);
}

module.exports = { start };
