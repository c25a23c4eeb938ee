import WebSocket, { WebSocketServer } from 'ws';

const server = new WebSocketServer({ port: 0 }, () => {
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  client.on('open', () => client.send('ping'));
  client.on('message', (data) => (console.log(`LOG client got ${data}`), client.close(1000)));
  client.on('close', (code) => (console.log(`LOG closed with ${code}`), server.close()));
});
server.on('connection', (socket) => socket.on('message', (data) => socket.send(`${data} back`)));
