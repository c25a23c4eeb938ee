import http from 'node:http';
import ky from 'ky';

let calls = 0;
const server = http.createServer((_, response) => response.writeHead(++calls < 2 ? 503 : 200).end('{"calls":2}')).listen(0);
const hooks = { beforeRetry: [() => console.log('LOG retrying')] };
const body = await ky(`http://127.0.0.1:${server.address().port}/`, { retry: { delay: () => 10 }, hooks }).json();
console.log(`LOG ${body.calls} calls`);
server.close();
