// runtimes: node node10
const timer = setTimeout(() => console.log('never'), 5000);
process.on('SIGINT', (signal) => { console.log(signal); clearTimeout(timer); });
process.kill(process.pid, 'SIGINT');
process.nextTick(() => console.log('tick'));
