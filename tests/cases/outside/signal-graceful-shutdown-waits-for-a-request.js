// runtimes: node
// loopscope: --request /slow@600 --signal SIGTERM@800 --request /late@900
const server = require('node:http').createServer((request, response) => {
  console.log('begins', request.url);
  setTimeout(() => response.end(() => console.log('answered', request.url)), 500);
});
server.listen(38417, '127.0.0.1');
process.on('SIGTERM', (name, number) => {
  console.log(name, number);
  server.close(() => console.log('closed'));
});
process.on('exit', (code) => console.log('exit', code));
