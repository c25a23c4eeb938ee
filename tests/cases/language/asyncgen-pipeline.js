// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* source() { for (let i = 0; i < 3; i++) { console.log('make', i); yield i; } }
async function* twice(xs) { for await (const x of xs) yield x * 2; }
async function* take(n, xs) { for await (const x of xs) { yield x; if (--n === 0) return; } }
(async () => { for await (const x of take(2, twice(source()))) console.log('use', x); console.log('done'); })();
ticks(40);
