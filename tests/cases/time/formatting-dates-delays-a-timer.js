// runtimes: node
setTimeout(() => console.log('set before, 20 ms'), 20);
for (let i = 0; i < 4000; i++) new Date(i * 1e7).toLocaleDateString('en-US', { month: 'long' });
setTimeout(() => console.log('set after, 0 ms'));
