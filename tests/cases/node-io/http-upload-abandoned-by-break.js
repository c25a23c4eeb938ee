// runtimes: node
const http = require('http');
const server = http.createServer(async (req, res) => {
  for await (const chunk of req) {
    console.log('first', String(chunk));
    break;
  }
  console.log('destroyed', req.destroyed, req.socket);
  res.end('enough');
}).listen(0, '127.0.0.1', () => {
  const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST' }, async (res) => {
    for await (const chunk of res) console.log('answer', String(chunk));
    request.destroy();
    server.close(() => console.log('closed'));
  });
  request.on('error', (error) => console.log('error', error.code));
  request.write('piece');
});
