// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const cache = new Map();
const read = (k) => { if (cache.has(k)) return cache.get(k); throw Promise.resolve().then(() => cache.set(k, k.toUpperCase())); };
function run(f) { try { console.log(f()); } catch (p) { console.log('suspended'); p.then(() => run(f)); } }
run(() => read('a') + read('b')); ticks(4);
