// runtimes: node
console.log('start');
const text = 'a line of text\n'.repeat(100_000);
setTimeout(() => console.log('set before, 150 ms'), 150);
for (let at = 0; at >= 0; ) at = text.indexOf('\n', at + 1);
setTimeout(() => console.log('set after, 0 ms'));
