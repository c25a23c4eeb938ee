// runtimes: node
const words = Array.from({ length: 300_000 }, (_, i) => ((i * 7919) % 300_007).toString(36));
setTimeout(() => console.log('set before, 20 ms'), 20);
words.sort();
setTimeout(() => console.log('set after, 0 ms'));
