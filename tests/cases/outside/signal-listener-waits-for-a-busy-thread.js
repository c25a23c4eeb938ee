// runtimes: node
// loopscope: --signal SIGTERM@600
process.on('SIGTERM', () => console.log('signal'));
setTimeout(() => {
  const end = Date.now() + 1000;
  while (Date.now() < end);
  console.log('work done');
  setImmediate(() => console.log('immediate'));
}, 10);
