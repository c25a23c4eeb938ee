'use strict';
// A server that is not the snippet's own.

const { note } = require('host:core');
const { netMs } = require('host:io');
const { encodeUtf8 } = require('host:text');
const { chosenAnswer } = require('../../web/outside/responses.js');

/** @returns {import('../../web/outside/responses.js').Answer} */
function strangersAnswer(/** @type {string} */ url) {
  const chosen = chosenAnswer(url, netMs);
  if (chosen) return chosen;
  note('SimulatedResponse', url);
  return { delay: netMs, status: 200, statusText: 'OK', type: 'application/json', bytes: encodeUtf8('{}') };
}

module.exports = { strangersAnswer };
