// runtimes: node
const http = require('http');
const server = http.createServer((request, response) => {
  request.on('close', () => console.log('server request close'));
  response.on('close', () => console.log('server response close'));
  response.setHeader('Content-Type', 'text/plain');
  response.write('a');
  setTimeout(() => response.end('b'), 10);
});
server.on('connection', () => console.log('connection'));
const get = () => new Promise((resolve) => {
  const request = http.get(`http://127.0.0.1:${server.address().port}/`, (response) => {
    console.log(request.reusedSocket, response.headers['transfer-encoding']);
    response.on('data', (data) => console.log('data', String(data)));
    response.on('end', () => console.log('end')).on('close', () => resolve(console.log('response close')));
  });
  request.on('close', () => console.log('request close'));
});
server.listen(0, '127.0.0.1', () => get().then(get).then(() => server.close(() => console.log('closed'))));
