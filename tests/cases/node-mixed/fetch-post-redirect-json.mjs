// runtimes: node
import http from 'node:http';
import { json } from 'node:stream/consumers';
const server = http.createServer(async (req, res) => {
  if (req.url === '/old') return res.writeHead(307, { location: '/new' }).end();
  console.log(req.method, Object.keys(req.headers), await json(req));
  res.setHeader('content-type', 'application/json').end('{"ok":true}');
});
await new Promise((r) => server.listen(0, r));
const res = await fetch(`http://localhost:${server.address().port}/old`, { method: 'POST', body: JSON.stringify({ a: 1 }) });
console.log(res.status, res.ok, res.redirected, res.type, res.url.endsWith('/new'), [...res.headers.keys()]);
const copy = res.clone();
console.log(await res.json(), await copy.text(), res.bodyUsed);
await res.text().catch((e) => console.log(e.name, e.message));
server.close();
