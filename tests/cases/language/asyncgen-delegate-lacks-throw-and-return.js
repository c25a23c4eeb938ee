// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const bare = { [Symbol.asyncIterator]: () => ({ next: () => ({ value: 1, done: false }) }) };
async function* g() { try { yield* bare; } catch (e) { console.log(e.name); } finally { console.log('finally'); } }
const a = g(); a.next(); a.throw('x').then((r) => console.log('a', r.done));
const b = g(); b.next(); b.return('y').then((r) => console.log('b', r.value)); ticks(8);
