// runtimes: node
const queue = Array.from({ length: 70_000 }, (_, i) => i);
setTimeout(() => console.log('set before, 30 ms'), 30);
while (queue.length) queue.shift();
setTimeout(() => console.log('set after, 0 ms'));
