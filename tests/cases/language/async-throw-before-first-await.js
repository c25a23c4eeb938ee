// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function f(now) { if (!now) await 0; throw new Error(String(now)); }
try { f(true).catch((e) => console.log('rejected', e.message)); f(false).catch((e) => console.log('rejected', e.message)); console.log('no throw'); } catch (e) { console.log('sync'); }
ticks(4);
