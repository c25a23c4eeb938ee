// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const tree = { v: 1, kids: [{ v: 2, kids: [{ v: 3, kids: [] }] }, { v: 4, kids: [] }] };
async function* walk(n) { yield n.v; for (const k of n.kids) yield* walk(k); }
(async () => { for await (const v of walk(tree)) console.log('node', v); console.log('end'); })();
ticks(24);
