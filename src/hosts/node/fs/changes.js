'use strict';
// Tells watchers what the snippet does to its files. Nothing else ever changes them.

/** @type {Set<(path: string, type: string) => void>} */
const watchers = new Set();

/**
 * @param {string} path
 * @param {'change' | 'rename'} type
 */
function changed(path, type) {
  for (const tell of watchers) tell(path, type);
}

module.exports = { changed, watchers };
