// runtimes: node
console.log('start');
const queue = Array.from({ length: 10_000 }, (_, i) => i);
setTimeout(() => console.log('set before, 150 ms'), 150);
while (queue.length > 0) queue.shift();
setTimeout(() => console.log('set after, 0 ms'));
