// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
(async () => { try { await Promise.reject('lost'); } finally { return 'kept'; } })().then(console.log);
(async () => { try { return await 'first'; } finally { await 0; console.log('finally'); } })().then(console.log);
ticks(4);
