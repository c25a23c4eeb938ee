// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* inner() { const got = yield 'q'; return got * 2; }
async function* outer() { const [a, b] = [yield* inner(), yield* inner()]; if (yield* inner()) yield a + b; }
(async () => { const it = outer(); for (const v of [0, 1, 2, 3, 4]) console.log(JSON.stringify(await it.next(v))); })(); ticks(14);
