// Watch the ring: every phase that can run
// your code runs a callback here.
const net = require('net');
const { log } = console;
const host = '127.0.0.1';

const server = net.createServer((socket) => {
  setTimeout(function start() {
    log('timers');
    socket.end(() => log('pending'));
    socket.resume().on('end', function ended() {
      log('poll');
      setImmediate(() => log('check'));
    });
    socket.on('close', () => log('close'));
    server.close();
  }, 20);
});
server.listen(0, host, function listening() {
  net.connect(server.address().port, host);
});
