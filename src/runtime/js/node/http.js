'use strict';
// `node:http`, over the sockets of `net`, and the client side of `node:https`. A request to another
// machine is answered with `{}`.

const { lacking } = require('../web/platform.js');
const { Agent } = require('./http/agent.js');
const { ClientRequest, globalAgent, optionsFrom } = require('./http/client.js');
const { IncomingMessage } = require('./http/incoming.js');
const { OutgoingMessage, validateHeaderName, validateHeaderValue } = require('./http/outgoing.js');
const { Server, ServerResponse } = require('./http/server.js');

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
  METHODS: ['CONNECT', 'DELETE', 'GET', 'HEAD', 'OPTIONS', 'PATCH', 'POST', 'PUT', 'TRACE'],
  OutgoingMessage,
  STATUS_CODES: require('./http/statuses.js'),
  Server,
  ServerResponse,
  createServer: (...args) => new Server(...args),
  maxHeaderSize: 16_384,
  validateHeaderName,
  validateHeaderValue,
};

module.exports = {
  http: lacking(http, 'http', 'WebSocket'),
  https: lacking(clientOf('https:'), 'https', 'Server createServer'),
};
