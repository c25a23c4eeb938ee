// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
Promise.try(() => Promise.resolve(1)).then(console.log);
Promise.try((a, b) => a + b, 1, 2).then(console.log);
Promise.try(() => { throw 't'; }).catch(console.log);
Promise.try(5).catch((e) => console.log(e.name));
const { promise, resolve } = Promise.withResolvers(); promise.then(console.log); resolve(Promise.resolve('w'));
ticks(4);
