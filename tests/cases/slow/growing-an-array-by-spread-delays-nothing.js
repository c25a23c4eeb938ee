// runtimes: node
setTimeout(() => console.log('set before, 100 ms'), 100);
let items = [];
for (let i = 0; i < 5000; i++) items = [...items, i];
setTimeout(() => console.log('set after, 0 ms'));
