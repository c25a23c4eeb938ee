// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
Promise.resolve('kept').finally(() => 'ignored').then((v) => console.log(v));
Promise.reject('first').finally(() => { throw 'second'; }).catch((e) => console.log(e));
Promise.resolve(1).finally(() => Promise.reject('late')).catch((e) => console.log(e));
Promise.resolve(2).finally(null).then((v) => console.log(v));
Promise.resolve(3).finally((...args) => console.log('args', args.length));
ticks(6);
