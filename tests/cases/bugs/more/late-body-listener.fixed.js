// runtimes: node
const http = require('node:http');
const server = http.createServer((req, res) => {
  req.resume();
  req.on('end', () => res.end('thanks'));
});
server.listen(0, '127.0.0.1', () => {
  const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false, timeout: 200 });
  request.on('response', (res) => console.log(res.resume().statusCode));
  request.on('timeout', () => request.destroy()).on('error', () => console.log('gave up')).on('close', () => server.close());
  request.end('body');
});
