// runtimes: node
// loopscope: --signal SIGTERM@600
console.log('working');
const end = Date.now() + 1500;
while (Date.now() < end);
console.log('never');
