// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
let length = 0;
for (let i = 0; i < 1_500_000; i++) length += `${i}`.length + String(i / 8).length;
setTimeout(() => console.log('set after, 0 ms'));
