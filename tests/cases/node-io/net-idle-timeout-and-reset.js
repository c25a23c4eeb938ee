// runtimes: node
const net = require('net');
const server = net.createServer((socket) => {
  socket.setTimeout(30, () => { console.log('idle'); socket.resetAndDestroy(); server.close(); });
});
server.listen(0, () => {
  const client = net.connect({ port: server.address().port, host: '127.0.0.1' });
  console.log(client.connecting, client.readyState);
  client.on('error', (error) => console.log(error.message)).on('close', (hadError) => console.log('close', hadError));
});
