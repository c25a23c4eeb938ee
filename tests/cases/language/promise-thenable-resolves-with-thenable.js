// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const nest = (n) => ({ then(ok) { console.log('then', n, this.n === n); ok(n ? nest(n - 1) : Promise.resolve('deep')); }, n });
Promise.resolve(nest(2)).then(console.log); ticks(7);
