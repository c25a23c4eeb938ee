// runtimes: node
const net = require('net');
const server = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  server.close(() => {
    const socket = net.connect(port, '127.0.0.1');
    socket.write('x', (error) => console.log('write', error.code));
    socket.on('error', (error) => console.log('error', error.code));
    socket.on('close', () => console.log('close'));
  });
});
