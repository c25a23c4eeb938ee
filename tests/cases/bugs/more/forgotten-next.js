// runtimes: node
const http = require('node:http');

const stack = [
  (req, res, next) => { req.user = req.headers.user; next(); },
  (req, res, next) => {
    if (req.user) next();
  },
  (req, res) => res.end('secret'),
];
const server = http.createServer((req, res) => {
  let index = 0;
  const next = () => stack[index++](req, res, next);
  next();
});

server.listen(0, '127.0.0.1', async () => {
  const outcome = fetch(`http://127.0.0.1:${server.address().port}/`).then((res) => res.status, () => 'cut off');
  console.log(await Promise.race([outcome, new Promise((resolve) => setTimeout(resolve, 200, 'no answer'))]));
  server.closeAllConnections();
  server.close();
});
