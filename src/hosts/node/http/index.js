'use strict';
// `node:http`, over the sockets of `net`, and the client side of `node:https`. A request to another
// machine gets a simulated answer.

const { Agent } = require('./agent.js');
const { ClientRequest, globalAgent, optionsFrom } = require('./client.js');
const { IncomingMessage } = require('./incoming.js');
const { OutgoingMessage, validateHeaderName, validateHeaderValue } = require('./outgoing.js');
const { Server, ServerResponse } = require('./server.js');

/** @param {string} protocol */
function clientOf(protocol) {
  const request = (...args) =>
    new ClientRequest(
      optionsFrom(args, protocol),
      args.findLast((it) => typeof it === 'function'),
    );
  return { Agent, globalAgent, request, get: (...args) => request(...args).end() };
}

const http = {
  ...clientOf('http:'),
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  STATUS_CODES: require('../../web/fetch/statuses.js'),
  Server,
  ServerResponse,
  createServer: (...args) => new Server(...args),
  validateHeaderName,
  validateHeaderValue,
};

module.exports = {
  http,
  https: clientOf('https:'),
};
