// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
function* sync() { yield 's'; return 'sr'; }
async function* inner() { yield 'i'; return 'ir'; }
async function* outer() { yield* ['a']; console.log(yield* sync()); console.log(yield* inner()); }
(async () => { for await (const x of outer()) console.log(x); console.log('done'); })();
ticks(30);
