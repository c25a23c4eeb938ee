import http from 'node:http';
import fetch from 'node-fetch';

const server = http.createServer((request, response) => {
  console.log(`LOG serving ${request.url}`);
  if (request.url === '/old') response.writeHead(302, { location: '/new' });
  response.end('{"ok":true}');
}).listen(0);
const response = await fetch(`http://127.0.0.1:${server.address().port}/old`);
console.log(`LOG ${response.redirected} ${(await response.json()).ok}`);
server.close();
