// runtimes: node
const storage = new (require('async_hooks').AsyncLocalStorage)();
process.on('uncaughtException', (error) => console.log(storage.getStore(), error.message.split('reason')[1]));
storage.run('a', () => Promise.reject({ a: 1 }));
storage.run('b', () => Promise.reject([1]));
Promise.reject(new (class Thing {})());
