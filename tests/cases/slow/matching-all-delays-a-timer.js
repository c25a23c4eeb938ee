// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
const log = 'GET /orders?page=1 200 13ms\n'.repeat(600_000);
let total = 0;
for (const [, ms] of log.matchAll(/(\d+)ms$/gm)) total += Number(ms);
setTimeout(() => console.log('set after, 0 ms'));
