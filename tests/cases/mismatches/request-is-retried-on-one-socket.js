// runtimes: node
const http = require('http');
const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
const server = http.createServer((request, response) => {
  if (request.url === '/drop') return request.socket.destroy();
  response.setHeader('Set-Cookie', ['a=1', 'b=2']);
  response.end(request.method === 'HEAD' ? 'unsent' : request.url);
});
const ask = (path, method) => new Promise((done) => {
  const request = http.request({ port: server.address().port, host: '127.0.0.1', path, method, agent }, async (response) => {
    done(console.log(path, request.reusedSocket, response.headers['set-cookie'], (await response.toArray()).join()));
  });
  request.on('error', (error) => done(console.log(path, error.code))).end();
});
server.listen(0, '127.0.0.1', async () => {
  await Promise.all([ask('/a'), ask('/b', 'HEAD'), ask('/drop'), ask('/c')]);
  agent.destroy(); server.close();
});
