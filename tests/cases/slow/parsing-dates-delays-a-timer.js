// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
for (let i = 0; i < 1_200_000; i++) Date.parse('2020-01-02T03:04:05Z');
setTimeout(() => console.log('set after, 0 ms'));
