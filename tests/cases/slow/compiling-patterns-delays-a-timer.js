// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
for (let i = 0; i < 40_000; i++) new RegExp(`^item${i}$`).test('item');
setTimeout(() => console.log('set after, 0 ms'));
