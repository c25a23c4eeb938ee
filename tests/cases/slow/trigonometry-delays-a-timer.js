// runtimes: node
let sum = 0;
setTimeout(() => console.log('set before, 20 ms'), 20);
for (let i = 0; i < 3_000_000; i++) sum += Math.sin(i) * Math.cos(i);
setTimeout(() => console.log('set after, 0 ms'));
