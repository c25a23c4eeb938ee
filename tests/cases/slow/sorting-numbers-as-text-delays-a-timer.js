// runtimes: node
const numbers = Array.from({ length: 120_000 }, (_, i) => Math.sin(i));
setTimeout(() => console.log('set before, 30 ms'), 30);
numbers.sort();
setTimeout(() => console.log('set after, 0 ms'));
