// runtimes: node
const http = require('node:http');
const fs = require('node:fs');
const server = http.createServer(function (request, response) {
  fs.readFile('no-such-file.txt', (error, text) => {
    if (error) return console.log(error.code);
    response.end(text);
  });
}).listen(0, '127.0.0.1', () => {
  const client = http.get(`http://127.0.0.1:${server.address().port}/`, { agent: false }, (res) => { res.resume(); stop(); });
  client.on('error', () => {});
  const timer = setTimeout(() => { console.log('no answer'); stop(); }, 200);
  function stop() { clearTimeout(timer); server.closeAllConnections(); server.close(); }
});
