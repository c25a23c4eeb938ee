'use strict';
// How a request is answered, since nothing reaches a network.

const { hasResponse, takeResponse } = require('host:responses');

/**
 * @typedef {object} Answer
 * @property {number} delay
 * @property {number} status 0 for a network error
 * @property {string} statusText
 * @property {string} type
 * @property {Uint8Array} bytes
 */

/**
 * The answer that `--respond` gives, if it has one for this URL.
 * @param {string} url
 * @param {number} usualDelay
 * @returns {Answer | undefined}
 */
function chosenAnswer(url, usualDelay) {
  const chosen = takeResponse(spellingsOf(url));
  if (!chosen) return undefined;
  const { delay = usualDelay, status = 0, type, bytes } = chosen;
  const statusText = require('../fetch/statuses.js')[status] ?? '';
  return { delay, status, statusText, type, bytes: [204, 205, 304].includes(status) ? new Uint8Array() : bytes };
}

const hasChosenAnswer = (/** @type {string} */ url) => hasResponse(spellingsOf(url));

/** The user may write it with or without its escapes. */
function spellingsOf(/** @type {string} */ url) {
  try {
    return [url, decodeURIComponent(url)];
  } catch {
    return [url];
  }
}

module.exports = { chosenAnswer, hasChosenAnswer };
