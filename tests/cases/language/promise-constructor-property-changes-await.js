// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const p = Promise.resolve('v');
p.constructor = Object;
(async () => console.log('changed', await p))();
const q = Promise.resolve('w');
Object.defineProperty(q, 'constructor', { get() { console.log('read constructor'); return Promise; } });
(async () => console.log('getter', await q))();
ticks(4);
