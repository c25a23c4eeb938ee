// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
let p = Promise.resolve(0); p = p.then((x) => x + 1).then((x) => Promise.resolve(x).then((y) => Promise.resolve(y).then((z) => (async () => [[[[z]]]])()))).then(([[[[z]]]]) => z);
p.then(console.log); ticks(16);
