// runtimes: node
import { once } from 'node:events';
import http from 'node:http';
const server = http.createServer((request, response) => {
  if (request.url === '/at-once') return request.socket.destroy();
  response.write('a');
  setTimeout(() => response.write('b'), 150);
  setTimeout(() => request.socket.destroy(), 300);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;
const report = (error) => console.log(error.message, error.cause.code);
await fetch(`${origin}/at-once`).catch(report);
try {
  for await (const chunk of (await fetch(origin)).body) console.log(chunk);
} catch (error) {
  report(error);
}
server.close();
