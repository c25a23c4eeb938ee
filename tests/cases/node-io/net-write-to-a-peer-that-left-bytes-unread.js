// runtimes: node node10
const net = require('net');
const server = net.createServer((socket) => {
  socket.on('error', (error) => console.log(error.syscall, error.code));
  socket.write('never read', () => setImmediate(() => { client.destroy(); socket.write('too late'); }));
  server.close();
});
const client = new net.Socket();
server.listen(0, '127.0.0.1', () => client.connect(server.address().port, '127.0.0.1'));
