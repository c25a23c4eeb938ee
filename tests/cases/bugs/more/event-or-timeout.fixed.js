// runtimes: node
const bus = new (require('node:events'))();
function waitFor(name, ms) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, 'timeout');
    bus.once(name, (value) => { clearTimeout(timer); resolve(value); });
  });
}
waitFor('ready', 800).then(console.log);
setTimeout(() => bus.emit('ready', 'yes'), 10);
