// runtimes: node
setTimeout(() => console.log('set before, 500 ms'), 500);
let all = [];
for (let i = 0; i < 10_000; i++) all = all.concat([i]);
setTimeout(() => console.log('set after, 0 ms'));
