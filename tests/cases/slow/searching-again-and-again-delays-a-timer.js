// runtimes: node
const unique = [];
setTimeout(() => console.log('set before, 10 ms'), 10);
for (let i = 0; i < 20_000; i++) if (!unique.includes(i + 0.5)) unique.push(i + 0.5);
setTimeout(() => console.log('set after, 0 ms'));
