'use strict';
// The bytes of stdin. `process.stdin` and descriptor 0 take them from the same pipe.

const { now, wait } = require('host:core');
const { PIECE, parts: timedParts, piece } = require('host:input');
const { concatBytes } = require('../../web/globals/platform.js');

let unread = new Uint8Array();
let piecesRead = 0;
let bytesTaken = 0;
let isLastPiece = false;

/**
 * Gives fewer bytes than `most` only at the end.
 * @param {number} most
 */
function takeInput(most) {
  const parts = [];
  for (let wanted = most; wanted > 0 && (unread.length > 0 || !isLastPiece);) {
    if (unread.length === 0) {
      unread = piece(piecesRead++);
      isLastPiece = unread.length < PIECE;
    }
    const part = unread.subarray(0, wanted);
    parts.push(part);
    unread = unread.subarray(part.length);
    wanted -= part.length;
    bytesTaken += part.length;
  }
  return concatBytes(parts);
}

/** How long the next read has to wait for `--stdin FILE@MS`, and the most that it will then find. */
function nextArrival() {
  let [unread, time] = [-bytesTaken, now()];
  for (const [length, atMs] of timedParts) {
    if (atMs > time && unread > 0) return { ms: time - now(), most: unread };
    [unread, time] = [unread + length, Math.max(time, atMs)];
  }
  return { ms: time - now(), most: Infinity };
}

/** As `takeInput`, for a read that holds the thread until there is something. */
function readInput(/** @type {number} */ length) {
  const { ms, most } = nextArrival();
  if (ms > 0) wait('a read of stdin', ms);
  return takeInput(Math.min(length, most));
}

module.exports = { PIECE, nextArrival, readInput, takeInput };
