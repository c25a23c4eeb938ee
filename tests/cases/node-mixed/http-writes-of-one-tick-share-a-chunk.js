// runtimes: node node10
const http = require('http');
const server = http.createServer((req, res) => {
  req.on('close', () => console.log('request close')).on('end', () => console.log('request end'));
  res.on('finish', () => console.log('response finish')).on('close', () => console.log('response close'));
  res.write('a');
  res.end('b');
}).listen(0, () => http.get({ port: server.address().port, agent: false }, (res) => {
  res.on('data', (chunk) => console.log('data', String(chunk))).on('end', () => server.close());
}));
