// runtimes: node
setTimeout(() => console.log('set before, 30 ms'), 30);
for (let i = 0; i < 80_000; i++) {
  try { throw new Error('bad row'); } catch {}
}
setTimeout(() => console.log('set after, 0 ms'));
