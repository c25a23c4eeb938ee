// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function f() { for (const x of [1, 2]) { try { await x; continue; } finally { console.log('fin', x); await x; } } return 'f'; }
async function g() { try { return Promise.reject('lost'); } catch (e) { return 'caught'; } finally { console.log('g fin'); } }
async function h() { try { return await Promise.reject('seen'); } catch (e) { return 'caught ' + e; } }
f().then(console.log); g().catch((e) => console.log('g', e)); h().then(console.log);
ticks(7);
