// runtimes: node
process.on('uncaughtException', (error) => console.log('handler', error.message));
const interval = setInterval(() => {
  clearInterval(interval);
  queueMicrotask(() => console.log('microtask'));
  throw new Error('interval');
}, 10);
setTimeout(() => console.log('other list'), 30);
for (const end = Date.now() + 60; Date.now() < end; );
