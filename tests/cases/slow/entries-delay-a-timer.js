// runtimes: node
const table = Object.fromEntries(Array.from({ length: 300_000 }, (_, i) => [`k${i}`, i]));
setTimeout(() => console.log('set before, 15 ms'), 15);
Object.entries(table);
setTimeout(() => console.log('set after, 0 ms'));
