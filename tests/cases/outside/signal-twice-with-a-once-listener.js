// runtimes: node
// loopscope: --signal SIGINT@600 --signal SIGINT@900
setInterval(() => {}, 1000);
process.once('SIGINT', () => {
  console.log('press again to quit');
  process.nextTick(() => console.log('tick'));
  setTimeout(() => console.log('timer'));
  setImmediate(() => console.log('immediate'));
});
process.on('exit', () => console.log('never'));
