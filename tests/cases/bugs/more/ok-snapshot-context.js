// runtimes: node
const { AsyncLocalStorage } = require('node:async_hooks');
const als = new AsyncLocalStorage();
let logger;
const makeLogger = () => ({ info: (text) => console.log(als.getStore(), text) });
const tasks = [];
for (const id of ['a', 'b']) als.run(id, () => {
  logger ??= makeLogger();
  logger.info('start');
  const inScope = AsyncLocalStorage.snapshot();
  tasks.push(() => inScope(() => logger.info('later')));
});
setTimeout(() => tasks.forEach((task) => task()), 5);
