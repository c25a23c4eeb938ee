// runtimes: node
const http = require('node:http');
const server = http.createServer(async (req, res) => {
  let timer;
  const answer = await Promise.race([new Promise(() => {}), new Promise((resolve) => (timer = setTimeout(resolve, 50, 503)))]);
  clearTimeout(timer);
  res.writeHead(answer).end();
});
server.listen(0, '127.0.0.1', async () => {
  console.log((await fetch(`http://127.0.0.1:${server.address().port}/`)).status);
  server.close();
});
