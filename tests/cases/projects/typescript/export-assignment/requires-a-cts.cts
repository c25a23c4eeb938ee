import limit = require('./lib/limit.cjs');

const one = limit(1);
for (const n of [1, 2]) one(async () => console.log(`LOG job ${n}`));
process.nextTick(() => console.log('LOG tick'));
