// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* a() { yield Promise.resolve('a'); } async function* b() { yield await Promise.resolve('b'); } async function* c() { return 'c'; } async function* d() { return; } async function* e() { yield { then: (ok) => ok('e') }; }
for (const g of [a, b, c, d, e]) g().next().then((r) => console.log(g.name, r.value)); ticks(4);
