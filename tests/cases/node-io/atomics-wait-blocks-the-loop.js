// runtimes: node
const cells = new Int32Array(new SharedArrayBuffer(8));
setTimeout(() => console.log('timer'), 5);
setImmediate(() => console.log('immediate'));
console.log(Atomics.wait(cells, 0, 0, 30), Atomics.wait(cells, 0, 1, 30));
Atomics.waitAsync(cells, 0, 0, 60).value.then(console.log);
Atomics.waitAsync(cells, 1, 0).value.then(console.log);
setTimeout(() => console.log(Atomics.notify(cells, 1)), 150);
setTimeout(() => {}, 220);
