// runtimes: node
const chunk = Buffer.alloc(1000);
setTimeout(() => console.log('set before, 30 ms'), 30);
let body = Buffer.alloc(0);
for (let i = 0; i < 1200; i++) body = Buffer.concat([body, chunk]);
setTimeout(() => console.log('set after, 0 ms'));
