// runtimes: node
setTimeout(() => console.log('set before, 20 ms'), 20);
(7n ** 300_000n).toString();
setTimeout(() => console.log('set after, 0 ms'));
