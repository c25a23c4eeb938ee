// runtimes: node
const { inspect } = require('util');
const rows = Array.from({ length: 80_000 }, (_, i) => ({ i, tags: [i] }));
setTimeout(() => console.log('set before, 30 ms'), 30);
inspect(rows, { maxArrayLength: null });
setTimeout(() => console.log('set after, 0 ms'));
