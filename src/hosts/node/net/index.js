'use strict';
// `node:net`, between servers and clients of the same snippet. No real socket is ever opened.

const { addressAndCallback, ipVersion } = require('./addresses.js');
const { Server } = require('./server.js');
const { Socket } = require('./socket.js');

const connect = (...args) => new Socket(addressAndCallback(args)[0]).connect(...args);

module.exports = {
  Server,
  Socket,
  Stream: Socket,
  connect,
  createConnection: connect,
  createServer: (...args) => new Server(...args),
  isIP: ipVersion,
  isIPv4: (text) => ipVersion(text) === 4,
  isIPv6: (text) => ipVersion(text) === 6,
};
