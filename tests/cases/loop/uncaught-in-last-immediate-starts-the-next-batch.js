// runtimes: node node10
process.on('uncaughtException', (error) => console.log('handler', error.message));
setImmediate(() => {
  setTimeout(() => console.log('overdue timer'), 1);
  setImmediate(() => console.log('next immediate'));
  process.nextTick(() => console.log('tick'));
  for (const end = Date.now() + 5; Date.now() < end; );
  throw new Error('last of its batch');
});
