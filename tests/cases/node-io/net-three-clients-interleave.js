// runtimes: node
const net = require('net');
let accepted = 0, closed = 0;
const server = net.createServer((socket) => {
  const n = ++accepted;
  console.log('accepted', n);
  socket.on('close', () => console.log('server side closed', n)).resume().end(`reply ${n}`);
});
server.listen(0, '127.0.0.1', () => {
  for (const n of [1, 2, 3]) {
    const client = net.connect(server.address().port, '127.0.0.1', () => console.log('connected', n));
    client.on('data', (data) => console.log(String(data))).on('end', () => console.log('end', n));
    client.on('close', () => ++closed === 3 && server.close());
  }
});
