// runtimes: node
const http = require('node:http');
const parked = new Set();
const server = http.createServer((req, res) => {
  parked.add(res);
  req.on('close', () => parked.delete(res));
});
server.listen(0, '127.0.0.1', () => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false });
  request.on('error', () => console.log('left')).on('close', () => server.close());
  setTimeout(() => request.destroy(), 80);
});
