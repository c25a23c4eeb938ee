'use strict';
// What an audited run is told about each request that a server takes.

const { atEnd, mark } = require('host:audit');

function watch(request, response) {
  mark?.('request', response, `${request.method} ${request.url}`);
  let isCutOff = false;
  atEnd?.(() => {
    const isFeed = /event-stream/.test(response.getHeader('content-type') ?? '');
    if (!response.finished && !isCutOff && !isFeed) mark?.('request unanswered', response, response.headersSent);
  });
  /** Call when the connection has closed. */
  return () => {
    // A client that leaves in mid-request has asked for nothing.
    isCutOff = !request.complete;
    const listeners =
      response.listenerCount('close') + request.listenerCount('close') + request.listenerCount('aborted');
    mark?.('request closed', response, listeners > 0);
  };
}

/** @type {WeakMap<object, () => void>} */
const closers = new WeakMap();

module.exports = {
  taken: (request, response) => void closers.set(response, watch(request, response)),
  closed: (response) => closers.get(response)?.(),
};
