// runtimes: node
const http = require('http');
const server = http.createServer((request) => request.on('error', (error) => { console.log('server', error.code); server.close(); }));
server.listen(0, '127.0.0.1', () => {
  const request = http.request({ port: server.address().port, host: '127.0.0.1', method: 'POST', timeout: 150 });
  request.on('timeout', () => { console.log('timeout'); request.destroy(); });
  request.on('error', (error) => console.log('client', error.code, error.message));
  request.write('half');
});
