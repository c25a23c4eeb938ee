// runtimes: node
const map = new Map();
for (let i = 0; i < 300_000; i++) map.set(i, i);
setTimeout(() => console.log('set before, 30 ms'), 30);
let sum = 0;
for (let i = 0; i < 3_000_000; i++) sum += map.get((i * 7919) % 300_000);
setTimeout(() => console.log('set after, 0 ms'));
