// runtimes: node
const http = require('http');
const server = http.createServer((request, response) => {
  request.on('data', () => console.log('data')).on('end', () => console.log('end')).on('close', () => console.log('request close'));
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise', request.complete));
  response.on('finish', () => console.log('finish')).on('close', () => console.log('response close')).end('ok');
});
server.listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, agent: false, method: 'POST' };
  http.request(options, (response) => response.resume().on('end', () => server.close())).end('body');
});
