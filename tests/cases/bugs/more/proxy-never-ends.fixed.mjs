// runtimes: node
import http from 'node:http';
import { Readable } from 'node:stream';
const server = http.createServer((req, res) => {
  Readable.from(['a', 'b']).pipe(res);
});
server.listen(0, '127.0.0.1', async () => {
  const res = await fetch(`http://127.0.0.1:${server.address().port}/`, { signal: AbortSignal.timeout(250) });
  console.log(await res.text().catch((error) => error.name));
  server.closeAllConnections();
  server.close();
});
