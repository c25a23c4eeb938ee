// runtimes: node
import http from 'node:http';
const server = http.createServer((req, res) => { res.write('part'); res.on('close', () => { console.log('server sees close'); server.close(); server.closeAllConnections(); }); }).listen(0);
const ac = new AbortController();
const res = await fetch(`http://localhost:${server.address().port}`, { signal: ac.signal });
setTimeout(() => ac.abort(), 20);
try { for await (const c of res.body.pipeThrough(new TextDecoderStream())) console.log(c); } catch (e) { console.log(e.name); }
