// runtimes: node node10
const http = require('http');
const server = http.createServer().on('upgrade', (req, socket, head) => {
  console.log('server upgrade', req.headers.upgrade, head.length);
  socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n');
  socket.pipe(socket);
}).listen(0, () => http.request({ port: server.address().port, headers: { Connection: 'Upgrade', Upgrade: 'echo' } }).on('upgrade', (res, socket) => {
  console.log('client upgrade', res.statusCode);
  socket.end('hi'); socket.on('data', (d) => { console.log(String(d)); server.close(); });
}).end());
