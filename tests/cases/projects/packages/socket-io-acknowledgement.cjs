const { createServer } = require('node:http');
const { Server } = require('socket.io');
const { io } = require('socket.io-client');

const http = createServer();
const server = new Server(http);
server.on('connection', (socket) => socket.on('add', (a, b, reply) => reply(a + b)));
http.listen(0, async () => {
  const client = io(`http://127.0.0.1:${http.address().port}`, { transports: ['websocket'] });
  client.on('connect', () => console.log('LOG connected'));
  console.log(`LOG sum ${await client.emitWithAck('add', 1, 2)}`);
  client.close();
  server.close();
});
