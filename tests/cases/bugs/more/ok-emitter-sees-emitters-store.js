// runtimes: node
const { AsyncLocalStorage } = require('node:async_hooks');
const bus = new (require('node:events'))();
const request = new AsyncLocalStorage();
bus.on('log', (text) => console.log(request.getStore(), text));
const withStore = (work) => (id) => request.run(id, work);
const handle = withStore(async () => {
  await null;
  ['start', 'end'].forEach((text) => bus.emit('log', text));
  request.run('child', () => [1].forEach(() => bus.emit('log', 'nested')));
});
handle('a');
handle('b');
