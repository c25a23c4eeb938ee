// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* g() { console.log('start'); const a = yield 1; console.log('got', a); const b = yield Promise.resolve(2); console.log('got', b); return Promise.resolve(3); }
const it = g();
for (const x of 'abcd') it.next(x).then((r) => console.log(x, r.value, r.done));
ticks(14);
