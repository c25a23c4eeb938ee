// runtimes: node
console.log('start');
setTimeout(() => console.log('set before, 150 ms'), 150);
const blocks = [new Float64Array(5_000_000), Buffer.alloc(50_000_000), 'x'.repeat(50_000_000)];
setTimeout(() => console.log('set after, 0 ms'));
