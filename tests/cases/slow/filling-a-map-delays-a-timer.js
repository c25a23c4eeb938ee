// runtimes: node
const seen = new Map();
setTimeout(() => console.log('set before, 15 ms'), 15);
for (let i = 0; i < 1_000_000; i++) seen.set(i, i);
setTimeout(() => console.log('set after, 0 ms'));
