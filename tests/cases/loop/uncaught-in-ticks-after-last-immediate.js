// runtimes: node node10
process.on('uncaughtException', (error) => console.log('handler', error.message));
setImmediate(() => {
  setImmediate(() => console.log('next immediate'));
  process.nextTick(() => { throw new Error('tick 1'); });
  process.nextTick(() => { throw new Error('tick 2'); });
  process.nextTick(() => console.log('tick 3'));
  Promise.resolve().then(() => console.log('promise'));
});
