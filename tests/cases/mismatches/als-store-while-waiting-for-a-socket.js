// runtimes: node
const http = require('http');
const { AsyncLocalStorage } = require('async_hooks');
const user = new AsyncLocalStorage();
const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
const server = http.createServer((req, res) => { console.log('server sees', user.getStore()); res.end('hi'); });
let left = 3;
server.listen(0, '127.0.0.1', () => {
  for (const name of ['ann', 'bob', 'cy']) user.run(name, () => {
    http.get({ agent, host: '127.0.0.1', port: server.address().port }, (res) => {
      console.log(name, 'response sees', user.getStore());
      res.resume().on('end', () => { if (--left === 0) { agent.destroy(); server.close(); } });
    }).on('socket', () => console.log(name, 'socket sees', user.getStore()));
  });
});
