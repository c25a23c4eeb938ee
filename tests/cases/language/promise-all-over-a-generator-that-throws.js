// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
function* items() { try { yield 1; yield Promise.resolve(2); throw new Error('mid'); } finally { console.log('closed'); } }
Promise.all(items()).catch((e) => console.log(e.message));
Promise.race(new Set([new Promise(() => {}), 'set'])).then(console.log);
Promise.all(new Map([[1, 2]])).then((v) => console.log(JSON.stringify(v)));
Promise.all([, 1]).then((v) => console.log(JSON.stringify(v)));
ticks(3);
