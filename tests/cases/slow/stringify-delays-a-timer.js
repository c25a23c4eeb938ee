// runtimes: node
const rows = Array.from({ length: 400_000 }, (_, id) => ({ id, name: `row ${id}`, tags: [1, 2] }));
setTimeout(() => console.log('set before, 20 ms'), 20);
JSON.stringify(rows);
setTimeout(() => console.log('set after, 0 ms'));
