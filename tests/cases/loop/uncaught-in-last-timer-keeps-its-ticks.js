// runtimes: node node10
process.on('uncaughtException', (error) => console.log('handler', error.message));
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
  throw new Error('the only timer');
}, 5);
