// runtimes: node node10
const net = require('net');
const watch = (name, socket) => ['connect', 'ready', 'data', 'end', 'finish', 'close'].forEach((event) => socket.on(event, (it) => console.log(name, event, String(it))));
const server = net.createServer((socket) => {
  console.log('connection');
  watch('server', socket);
  socket.on('data', (data) => socket.write(data));
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => client.write('ping'));
  watch('client', client);
  client.on('data', () => client.end());
  client.on('close', () => server.close(() => console.log('server closed')));
});
