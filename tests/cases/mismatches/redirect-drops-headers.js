// runtimes: node
const http = require('http');

const listen = (handler) => new Promise((resolve) => http.createServer(handler).listen(0, function () { resolve(this); }));
const addressOf = (server) => `http://127.0.0.1:${server.address().port}`;
const tell = ({ method, url, headers }) => console.log(method, url, headers['content-type'], headers.authorization);

(async () => {
  const other = await listen((req, res) => { tell(req); res.end(); });
  const server = await listen((req, res) => {
    tell(req);
    const [status, location] = { '/form': [303, '/done'], '/moved': [307, `${addressOf(other)}/there`] }[req.url] ?? [200, ''];
    res.writeHead(status, { location }).end();
  });
  for (const path of ['/form', '/moved']) {
    const res = await fetch(addressOf(server) + path, { method: 'POST', body: 'a', headers: { Authorization: 'key' } });
    await res.text();
  }
  await fetch('data:;base64,%%%').catch((error) => console.log(error.message, error.cause.message));
  server.close();
  other.close();
})();
