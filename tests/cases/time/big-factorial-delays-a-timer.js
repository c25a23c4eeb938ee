// runtimes: node
let product = 1n;
setTimeout(() => console.log('set before, 20 ms'), 20);
for (let i = 1n; i < 30_000n; i++) product *= i;
setTimeout(() => console.log('set after, 0 ms'));
