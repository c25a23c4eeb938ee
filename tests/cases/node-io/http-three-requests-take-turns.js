// runtimes: node
const http = require('http');
const server = http.createServer((request, response) => {
  console.log('serving', request.url);
  response.end();
});
server.listen(0, '127.0.0.1', () => {
  for (const path of ['/a', '/b', '/c']) {
    http.get({ host: '127.0.0.1', port: server.address().port, path, agent: false }, (response) => {
      console.log('answered', path);
      response.resume().on('end', () => path === '/c' && server.close());
    });
  }
});
