// runtimes: node
const show = (when) => console.log(when, process.getActiveResourcesInfo().filter((name) => name !== 'PipeWrap'));
setTimeout(() => show('timer'), 500);
setTimeout(() => {}, 5000).unref();
setImmediate(() => {});
require('fs').stat('.', () => {});
require('fs').promises.stat('.');
const server = require('net').createServer().listen(0, '127.0.0.1', () => {
  show('listening');
  server.close();
});
show('main');
