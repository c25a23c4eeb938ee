// runtimes: node node10
const net = require('net');
let received = '';
const server = net.createServer((socket) => {
  socket.on('data', (chunk) => (received += chunk)).on('end', () => server.close());
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1').resume();
  client.write('one ', () => console.log('write callback'));
  client.end('two');
  console.log('connecting', client.connecting, client.bytesWritten);
  for (const name of ['connect', 'ready', 'finish', 'end', 'close']) client.on(name, () => console.log(name));
});
process.on('exit', () => console.log('server received', received));
