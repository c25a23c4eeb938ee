// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* inner() { try { yield 1; } catch (e) { console.log('inner caught', e); yield 2; } }
async function* outer() { yield* inner(); throw 'out'; }
const it = outer();
it.next().then((r) => console.log(r.value));
it.throw('x').then((r) => console.log(r.value));
it.next().catch((e) => console.log(e));
ticks(20);
