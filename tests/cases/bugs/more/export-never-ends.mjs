// runtimes: node
import http from 'node:http';
import { once } from 'node:events';

async function handle(request, response) {
  response.writeHead(200, { 'content-type': 'text/csv' });
  for (const row of ['a', 'b']) response.write(`${row}\n`);
}
const server = http.createServer(handle).listen(0, '127.0.0.1');
await once(server, 'listening');
try {
  const res = await fetch(`http://127.0.0.1:${server.address().port}/`, { signal: AbortSignal.timeout(300) });
  console.log(await res.text());
} catch (error) {
  console.log(error.name);
}
server.closeAllConnections();
server.close();
