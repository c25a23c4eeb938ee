// runtimes: node
const ids = Array.from({ length: 1_000_000 }, (_, i) => i * 3);
setTimeout(() => console.log('set before, 15 ms'), 15);
new Set(ids);
setTimeout(() => console.log('set after, 0 ms'));
