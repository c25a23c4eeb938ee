// runtimes: node
// loopscope: --request 'PUT /a@600:{}' --signal SIGINT@1000
const server = require('node:http').createServer((request, response) => {
  console.log('request');
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('microtask'));
  setImmediate(() => console.log('immediate'));
  request.on('data', () => console.log('data')).on('close', () => console.log('request close'));
  request.on('end', () => {
    console.log('end');
    response.end('ok', () => console.log('sent'));
  });
  response.on('finish', () => console.log('finish')).on('close', () => console.log('response close'));
});
server.on('connection', (socket) => {
  console.log('connection');
  socket.on('close', () => console.log('socket close'));
});
server.listen(38417, '127.0.0.1');
process.once('SIGINT', () => server.close(() => console.log('closed')));
