// runtimes: node
const http = require('http');
const server = http.createServer((request, response) => {
  response.on('finish', () => console.log('finish')).on('close', () => console.log('response close'));
  response.statusCode = 204;
  response.end('dropped');
});
server.listen(0, '127.0.0.1', () => {
  http.get({ port: server.address().port, host: '127.0.0.1' }, (response) => {
    console.log(response.statusCode, response.statusMessage, Object.keys(response.headers).join());
    response.resume().on('end', () => {
      server.close((error) => console.log('closed', error));
      server.close((error) => console.log('closed again', error.code));
    });
  });
});
