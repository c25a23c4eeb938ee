// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const p = Promise.resolve().then(() => p);
p.catch((e) => console.log(e.name + ': ' + e.message));
let settle;
const q = new Promise((resolve) => { settle = resolve; });
settle(q);
q.catch((e) => console.log(e.message));
const r = (async () => { await null; return r; })();
r.catch((e) => console.log(e.message));
ticks(3);
