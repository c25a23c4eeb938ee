// runtimes: node
const { AsyncLocalStorage } = require('async_hooks');
console.log(typeof new AsyncLocalStorage().getStore(), module.exports, this, require.main === module);
console.log(Object.keys(module).join());
console.log(process.getActiveResourcesInfo().filter((kind) => !/Wrap/.test(kind)));
setTimeout(() => {}, 5);
setImmediate(() => {});
console.log(process.getActiveResourcesInfo().filter((kind) => !/Wrap/.test(kind)));
