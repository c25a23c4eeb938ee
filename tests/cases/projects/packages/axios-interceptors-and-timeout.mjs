import http from 'node:http';
import axios from 'axios';

const server = http.createServer((request, response) => {
  if (request.url === '/slow') return;
  response.setHeader('content-type', 'application/json');
  request.pipe(response);
}).listen(0);
const client = axios.create({ baseURL: `http://127.0.0.1:${server.address().port}`, timeout: 400 });
client.interceptors.request.use((config) => (console.log(`LOG sending ${config.url}`), config));
console.log(`LOG echoed ${(await client.post('/echo', { id: 7 })).data.id}`);
await client.get('/slow').catch((error) => console.log(`LOG ${error.code}`));
server.closeAllConnections();
server.close();
