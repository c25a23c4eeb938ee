// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* leaf() { try { yield 1; yield 2; } finally { console.log('leaf'); } }
async function* mid() { try { yield* leaf(); } finally { console.log('mid'); } }
async function* top() { for (const k of [1, 2]) if (k) yield* mid(); }
(async () => { for await (const x of top()) { console.log(x); break; } console.log('out'); })();
ticks(14);
