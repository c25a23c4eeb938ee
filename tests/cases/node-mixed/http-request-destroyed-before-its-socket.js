// runtimes: node
const server = require('http').createServer().listen(0, () => {
  const req = require('http').get({ port: server.address().port, agent: false });
  for (const event of ['socket', 'error', 'close']) req.on(event, (error) => console.log(event, error?.code));
  req.on('close', () => server.close()).destroy();
});
