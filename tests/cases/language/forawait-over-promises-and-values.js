// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
(async () => { for await (const x of [Promise.resolve('a'), 'b', { then: (ok) => ok('c') }]) console.log(x); console.log('end'); })();
ticks(20);
