// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
Promise.resolve(1).then(2).then(Promise.resolve(3)).then(console.log);
Promise.reject('e').then(console.log).then(null, undefined).catch('x').catch((e) => console.log('caught', e));
Promise.resolve().then(console.log('at once'));
Promise.resolve(4).then(class A {}).catch((e) => console.log(e.message));
ticks(4);
