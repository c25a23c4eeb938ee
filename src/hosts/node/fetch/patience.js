'use strict';
// Node's `fetch` gives up on a server that says nothing for five minutes. Its timer is set only
// once nothing else can happen, since it would otherwise stand in the queues of every request.

const { backgroundTimer } = require('host:core');
const { beforeWaitingForever } = require('host:io');

const PATIENCE_MS = 300_000;

const timeout = (part) =>
  Object.assign(new Error(`${part} Timeout Error`), {
    name: `${part}TimeoutError`,
    code: `UND_ERR_${part.toUpperCase()}_TIMEOUT`,
  });

/** @type {Set<any>} */
const underWay = new Set();

function setTimer() {
  const waiting = [...underWay];
  underWay.clear();
  const fetchGivesUp = () => {
    for (const request of waiting) (request.res ?? request).destroy(timeout(request.res ? 'Body' : 'Headers'));
  };
  if (waiting.length > 0) backgroundTimer(fetchGivesUp, PATIENCE_MS);
}

function giveUpOn(request) {
  underWay.add(request);
  request.on('close', () => underWay.delete(request));
  beforeWaitingForever(setTimer);
}

module.exports = { giveUpOn };
