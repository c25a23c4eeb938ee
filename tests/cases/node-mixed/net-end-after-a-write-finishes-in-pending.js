// runtimes: node node10
const net = require('net');
const server = net.createServer((socket) => {
  socket.end('bye', () => console.log('server finished'));
  setImmediate(() => console.log('immediate'));
}).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  for (const event of ['data', 'end', 'close']) client.on(event, () => console.log('client', event));
  client.on('close', () => server.close());
});
