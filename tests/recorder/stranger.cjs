// Preloaded into a case with `--respond`: sends what it asks of other hosts to the recorder's own server.
const net = require('node:net');

const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...values) {
  const [options] = values.flat();
  if (options.host.endsWith('.test')) Object.assign(options, { host: '127.0.0.1', port: process.env.STRANGER_PORT });
  return Reflect.apply(connect, this, values);
};
