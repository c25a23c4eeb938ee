// runtimes: node
let list = [];
setTimeout(() => console.log('set before, 20 ms'), 20);
for (let i = 0; i < 12_000; i++) list = [...list, i];
setTimeout(() => console.log('set after, 0 ms'));
