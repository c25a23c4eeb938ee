// runtimes: node
import http from 'node:http';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
const server = http.createServer(async (request, response) => {
  if (request.url === '/old') return response.writeHead(302, { location: '/new' }).end();
  if (request.url === '/slow') return;
  response.writeHead(request.url === '/new' ? 200 : 404, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ method: request.method, body: await text(request) }));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const base = `http://127.0.0.1:${server.address().port}`;
setTimeout(() => console.log('timer'), 0);
const moved = await fetch(`${base}/old`);
console.log(moved.status, moved.redirected, moved.headers.get('content-type'), await moved.json());
const missing = await fetch(base, { method: 'POST', body: 'hi' });
console.log(missing.ok, missing.statusText, await missing.text());
await fetch(`${base}/slow`, { signal: AbortSignal.timeout(50) }).catch((error) => console.log(error.name));
server.closeAllConnections();
await new Promise((resolve) => server.close(resolve));
await new Promise((resolve) => setTimeout(resolve, 20));
await fetch(base).catch((error) => console.log(error.message, error.cause.code));
