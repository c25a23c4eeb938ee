// runtimes: node
const http = require('node:http');
const routes = new Map([['GET /', (req, res) => res.end('home')]]);
const server = http.createServer();
server.on('request', (req, res) => {
  const route = routes.get(`${req.method} ${req.url}`);
  if (route) route(req, res);
  else res.writeHead(404).end();
  res.on('close', () => console.log(`closed, answered: ${res.writableEnded}`));
});
server.listen(0, '127.0.0.1', () => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, path: '/nope', agent: false }, (res) => res.resume());
  request.setTimeout(200, () => request.destroy());
  request.on('error', () => {}).on('close', () => server.close());
});
