// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* g() { yield 1; throw new Error('boom'); }
(async () => { try { for await (const x of g()) console.log(x); } catch (e) { console.log(e.message); } })();
const it = g(); for (let i = 0; i < 4; i++) it.next().then((r) => console.log(i, r.done), (e) => console.log(i, e.message));
ticks(8);
