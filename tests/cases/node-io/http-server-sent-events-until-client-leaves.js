// runtimes: node
const http = require('http');
const server = http.createServer((req, res) => {
  res.writeHead(200, { 'Content-Type': 'text/event-stream' });
  res.flushHeaders();
  let id = 0;
  const timer = setInterval(() => res.write(`id: ${++id}\ndata: tick\n\n`), 50);
  res.on('close', () => {
    clearInterval(timer);
    console.log('subscriber left; ended by us:', res.writableEnded);
    server.close(() => console.log('closed'));
  });
}).listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port }, async (res) => {
    console.log(res.headers['content-type']);
    for await (const event of res.setEncoding('utf8')) {
      console.log(event.trim().split('\n'));
      if (event.startsWith('id: 3')) break;
    }
  });
});
