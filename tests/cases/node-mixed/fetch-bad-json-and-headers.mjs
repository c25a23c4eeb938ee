// runtimes: node
import { createServer } from 'node:http';
const server = createServer((req, res) => { res.setHeader('X-Echo', req.headers['x-a'] ?? '').end('<html>'); }).listen(0); server.unref();
const res = await fetch(new URL(`http://127.0.0.1:${server.address().port}`), { headers: [['X-A', '1'], ['x-a', '2']] });
console.log(res.headers.get('x-echo'), res.body.locked, res.body instanceof ReadableStream); try { res.headers.set('a', 'b'); } catch (e) { console.log(e.message); }
await res.json().catch((e) => console.log(e.name, e.message));
