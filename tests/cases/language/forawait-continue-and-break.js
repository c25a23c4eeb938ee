// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* g() { yield 1; yield 2; yield 3; }
(async () => { for await (const x of g()) { if (x === 1) continue; console.log('x', x); break; } console.log('after'); })();
ticks(20);
