// Sessions, compression and request loggers all add their headers in this way.
const http = require('node:http');

const server = http.createServer((request, response) => {
  const { writeHead } = response;
  response.writeHead = function (...values) {
    this.setHeader('x-late', `had a head: ${Boolean(this._header)}`);
    return writeHead.apply(this, values);
  };
  if (request.url === '/chunks') response.write('a');
  response.end('b');
});
server.listen(0, '127.0.0.1', async () => {
  for (const path of ['/whole', '/chunks']) {
    const reply = await fetch(`http://127.0.0.1:${server.address().port}${path}`);
    console.log('LOG', reply.headers.get('x-late'), reply.headers.get('content-length'), await reply.text());
  }
  server.close();
});
