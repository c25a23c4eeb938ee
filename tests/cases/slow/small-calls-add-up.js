// runtimes: node
const line = 'ada,36,london';
setTimeout(() => console.log('set before, 20 ms'), 20);
for (let i = 0; i < 1_000_000; i++) line.split(',').join(';');
setTimeout(() => console.log('set after, 0 ms'));
