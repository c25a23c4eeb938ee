// runtimes: node
const http = require('node:http');
const { Readable, pipeline } = require('node:stream');
const server = http.createServer((req, res) => {
  if (req.url === '/drop') return req.socket.destroy();
  pipeline(Readable.from(['a', 'b']), res, () => {});
});
server.listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}`;
  console.log(await (await fetch(url)).text());
  await fetch(`${url}/drop`).catch(() => console.log('dropped'));
  server.close();
});
