// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
let inner; const p = new Promise((ok, no) => { ok(new Promise((r) => { inner = r; })); no('ignored'); ok('ignored'); });
p.then(console.log); setTimeout(() => { inner('locked'); ticks(3); });
