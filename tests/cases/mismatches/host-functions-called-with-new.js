// runtimes: node
new setTimeout(() => console.log('timeout'), 5);
new setImmediate(() => console.log('immediate'));
new process.nextTick(() => console.log('tick'));
new queueMicrotask(() => console.log('microtask'));
const interval = new setInterval(() => { console.log('interval'); new clearInterval(interval); }, 20);
console.log(new require('path') === require('path'));
