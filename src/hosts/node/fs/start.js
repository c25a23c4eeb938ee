'use strict';
// Finds an operation by its name. Those on folders are loaded only if one is asked for.

const { mark } = require('host:audit');

/**
 * Starts the operation of this name.
 * @param {string} name
 * @param {unknown[]} args
 * @returns {import('./running.js').Operation}
 */
function start(name, args) {
  const operation = (require('./operations.js')[name] ?? require('./folders.js')[name])(...args);
  return mark ? require('./audit.js').watched(name, args, operation) : operation;
}

module.exports = { start };
