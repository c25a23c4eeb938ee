'use strict';
// The bytes of stdin. `process.stdin` and descriptor 0 take them from the same pipe.

const { PIECE, piece } = require('host:input');
const { concatBytes } = require('../../web/globals/platform.js');

let unread = new Uint8Array();
let piecesRead = 0;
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
  }
  return concatBytes(parts);
}

module.exports = { PIECE, takeInput };
