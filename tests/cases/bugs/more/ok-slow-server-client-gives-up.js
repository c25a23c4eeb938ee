// runtimes: node
const http = require('node:http');
const server = http.createServer((req, res) => {
  const work = setTimeout(() => res.end('report'), 600);
  res.on('close', () => clearTimeout(work));
});
server.listen(0, '127.0.0.1', async () => {
  await fetch(`http://127.0.0.1:${server.address().port}/`, { signal: AbortSignal.timeout(150) }).catch((error) => console.log(error.name));
  server.closeAllConnections();
  server.close();
});
