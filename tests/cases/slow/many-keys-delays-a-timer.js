// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
const index = {};
for (let i = 0; i < 600_000; i++) index[`user${i}`] = i;
setTimeout(() => console.log('set after, 0 ms'));
