// runtimes: node node10
const http = require('http');
const watch = (name, it, events) => events.forEach((event) => it.on(event, () => console.log(name, event)));
const server = http.createServer((request, response) => {
  console.log(request.method, request.url, request.headers['x-id'], request.headers['content-length']);
  watch('server request', request, ['data', 'end']);
  watch('server response', response, ['finish']);
  request.on('end', () => response.end('done', () => console.log('end callback')));
});
server.listen(0, '127.0.0.1', () => {
  const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'PUT', path: '/a?b', headers: { 'X-Id': 7 } });
  watch('request', request, ['socket', 'finish', 'response']);
  request.on('response', (response) => {
    console.log(Object.keys(response.headers));
    watch('response', response, ['data', 'end']);
    response.on('end', () => server.close(() => console.log('server closed')));
  });
  request.end('body');
});
