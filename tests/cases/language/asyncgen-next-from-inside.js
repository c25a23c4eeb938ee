// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
let it;
async function* g() { it.next('inner').then((r) => console.log('inner', r.value)); console.log('got', yield 1); yield 2; }
it = g(); it.next().then((r) => console.log('outer', r.value));
ticks(8);
