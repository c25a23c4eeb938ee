// runtimes: node
const http = require('node:http');

class Api {
  #tail = Promise.resolve();
  async #lock() { let release; const before = this.#tail; this.#tail = new Promise((r) => (release = r)); await before; return release; }
  async handle(req, res) {
    const release = await this.#lock();
    if (req.url === '/bad') return res.writeHead(400).end();
    res.end('fine');
    release();
  }
}
const api = new Api();
const server = http.createServer((req, res) => api.handle(req, res));
server.listen(0, '127.0.0.1', async () => {
  for (const path of ['/bad', '/good']) {
    const url = `http://127.0.0.1:${server.address().port}${path}`;
    console.log(await fetch(url, { signal: AbortSignal.timeout(200) }).then((res) => res.status, (error) => error.name));
  }
  server.closeAllConnections();
  server.close();
});
