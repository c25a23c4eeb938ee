// runtimes: node
console.log('start');
let sum = 0;
setTimeout(() => console.log('set before, 200 ms'), 200);
for (let i = 0; i < 1_000_000; i++) sum += { x: i, y: [i] }.y[0];
setTimeout(() => console.log('set after, 0 ms'));
