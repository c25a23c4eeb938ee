'use strict';
// The timers and handles that may keep the loop alive. No hook says in time that one has stopped
// doing so, so they are looked at between callbacks.

const log = require('./log.js');
const { Ration } = require('./ration.js');

const { Op } = log;

/** @typedef {import('./entries.js').Entry} Entry */

const looks = new Ration({ atFirst: 5000, most: 5000, microsEach: 200 });
/** @type {Entry[]} */
const watched = [];
/** How many of them have been looked at. */
let seen = 0;

/** @param {Entry} entry */
function watch(entry) {
  watched.push(entry);
}

/**
 * Whether a timer or handle keeps the loop alive; `undefined` once it is gone.
 * @param {Entry} entry
 * @returns {boolean | undefined}
 */
function holds({ resource, type }) {
  if (!type.isHandle) return resource._destroyed ? undefined : resource.hasRef();
  const hasRef = resource.hasRef();
  // A stream counts only while it reads or listens, which stdout never does.
  const isStream = typeof resource.readStart === 'function';
  return hasRef && (!isStream || resource.reading === true || typeof resource.onconnection === 'function');
}

/**
 * Logs what has changed.
 * @param {Entry} entry
 * @param {number} site Where the program changed it, if that is known.
 */
function look(entry, site) {
  if (!entry.resource) return;
  const now = holds(entry);
  if (now === undefined) {
    drop(entry, site);
  } else if (now !== entry.holds) {
    entry.holds = now;
    log.add(Op.HOLD, 0, entry.id, now ? 1 : 0);
  }
}

/**
 * @param {Entry} entry
 * @param {number} site
 */
function drop(entry, site) {
  log.add(Op.GONE, site, entry.id, 0);
  entry.resource = undefined;
}

/** Looks at all of them if time allows, and at the new ones in any case. */
function sweep() {
  if (seen > 0 && looks.isLeft()) {
    looks.spend(seen);
    lookAtAll();
  } else if (seen < watched.length) {
    lookFrom(seen);
  }
}

/** @param {number} first */
function lookFrom(first) {
  seen = first;
  for (let index = first; index < watched.length; index++) {
    const entry = watched[index];
    look(entry, 0);
    if (entry.resource) watched[seen++] = entry;
  }
  if (seen < watched.length) watched.length = seen;
}

function lookAtAll() {
  lookFrom(0);
}

log.onNewSegment(() => {
  const MOST_CARRIED = 10_000;
  const holding = watched.filter((entry) => entry.resource && (entry.type.isHandle || holds(entry)));
  for (const entry of holding.slice(0, MOST_CARRIED)) {
    entry.announce(entry.resource, entry.origin);
    log.add(Op.HOLD, 0, entry.id, entry.holds ? 1 : 0);
  }
});

module.exports = { drop, look, lookAtAll, sweep, watch };
