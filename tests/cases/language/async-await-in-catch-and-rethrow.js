// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function f() { try { await Promise.reject(new Error('a')); } catch (e) { console.log('caught', e.message); await null; throw new Error('b'); } finally { console.log('finally'); } }
f().catch((e) => console.log(e.message)).finally(() => console.log('end'));
ticks(7);
