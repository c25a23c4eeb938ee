// runtimes: node
function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
process.on('uncaughtException', (error) => console.log('handler', error.message));
const fail = (name) => () => { queueMicrotask(() => console.log('microtask', name)); throw new Error(name); };
setTimeout(fail('a'), 10);
setTimeout(fail('b'), 10);
setTimeout(() => console.log('other list'), 30);
setImmediate(() => console.log('immediate'));
spin(60);
