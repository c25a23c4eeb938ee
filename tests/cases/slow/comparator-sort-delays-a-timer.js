// runtimes: node
const numbers = Array.from({ length: 300_000 }, (_, i) => Math.sin(i));
setTimeout(() => console.log('set before, 20 ms'), 20);
numbers.sort((a, b) => a - b);
setTimeout(() => console.log('set after, 0 ms'));
