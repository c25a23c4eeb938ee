// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
const { randomBytes } = require('crypto');
for (let i = 0; i < 50_000; i++) randomBytes(16);
setTimeout(() => console.log('set after, 0 ms'));
