// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* g() { try { yield 1; } finally { console.log('closing'); await new Promise((r) => setTimeout(r, 5)); console.log('closed'); } }
async function first() { for await (const x of g()) return x; }
first().then((v) => console.log('first', v));
ticks(6);
