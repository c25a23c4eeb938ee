// runtimes: node
import http from 'node:http';
let connections = 0;
const server = http.createServer((req, res) => res.end(req.url)).on('connection', () => connections++).listen(0);
for (const path of ['/a', '/b', '/c']) {
  const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`);
  process.nextTick(() => console.log('tick'));
  console.log(await response.text(), connections);
}
server.close();
