// runtimes: node
const http = require('http');
const server = http.createServer((request, response) => {
  if (request.url === '/drop') return request.socket.destroy();
  response.on('close', () => { console.log('server saw the client go', response.writableEnded); server.close(); });
});
server.listen(0, '127.0.0.1', () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  http.get(`${base}/drop`).on('error', (error) => {
    console.log(error.code, error.message);
    const slow = http.get(`${base}/slow`, { timeout: 40 });
    slow.on('timeout', () => { console.log('timeout'); slow.destroy(new Error('too slow')); });
    slow.on('error', (error) => console.log(error.message));
  });
});
