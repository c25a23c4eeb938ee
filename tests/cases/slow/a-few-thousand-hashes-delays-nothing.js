// runtimes: node
setTimeout(() => console.log('set before, 300 ms'), 300);
const { createHash } = require('crypto');
for (let i = 0; i < 3000; i++) createHash('sha256').update(`${i}`).digest('hex');
setTimeout(() => console.log('set after, 0 ms'));
