// runtimes: node
const values = Array.from({ length: 100_000 }, Math.random);
setTimeout(() => console.log('set before, 45 ms'), 45);
values.sort();
setTimeout(() => console.log('set after, 0 ms'));
