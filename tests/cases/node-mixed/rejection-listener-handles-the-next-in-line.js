// runtimes: node
const first = Promise.reject('first');
const second = Promise.reject('second');
Promise.reject('third');
process.on('unhandledRejection', (reason, promise) => {
  console.log('unhandled', reason, promise === first);
  if (reason === 'first') second.catch((value) => console.log('caught', value));
});
process.on('rejectionHandled', (promise) => console.log('handled late', promise === second));
setImmediate(() => console.log('immediate'));
