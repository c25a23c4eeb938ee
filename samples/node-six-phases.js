// Watch the ring: every phase that can run
// your code runs one callback here.
const net = require('net');
const { log } = console;

const server = net.createServer((peer) => {
  peer.resume();
  server.close();
});

server.listen(0, () => {
  const socket = net.connect(server.address());
  socket.on('connect', function connected() {
    log('poll: connected');
    socket.end(function sent() {
      log('pending: end sent');
      socket.destroy();
    });
    socket.on('close', () => log('close'));
    setImmediate(() => log('check'));
    setTimeout(() => log('timers'), 20);
  });
});
