// runtimes: node node10
const http = require('http');
process.on('uncaughtException', (error) => console.log('caught', error.message));
const server = http.createServer((request, response) => {
  setTimeout(() => response.end('late'), 10);
  throw new Error('in the handler');
});
const get = (next) => http.get({ host: '127.0.0.1', port: server.address().port }, (response) => {
  response.on('data', (data) => console.log(String(data))).on('close', () => setTimeout(next, 10));
});
server.listen(0, '127.0.0.1', () => get(() => get(() => server.close())));
