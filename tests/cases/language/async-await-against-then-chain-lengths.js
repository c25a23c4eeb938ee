// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function a() { await b(); console.log('a'); } async function b() { await c(); console.log('b'); } async function c() { return Promise.resolve(); }
a(); ticks(12);
