// runtimes: node
const rows = Array.from({ length: 100_000 }, (_, id) => ({ id, name: `row ${id}` }));
setTimeout(() => console.log('set before, 15 ms'), 15);
structuredClone(rows);
setTimeout(() => console.log('set after, 0 ms'));
