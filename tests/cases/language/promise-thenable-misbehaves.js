// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
Promise.resolve({ then(ok, no) { ok(1); ok(2); no(3); throw 4; } }).then((v) => console.log('a', v));
Promise.resolve({ then() { throw 'boom'; } }).catch((e) => console.log('b', e));
Promise.resolve({ get then() { throw 'getter'; } }).catch((e) => console.log('c', e));
Promise.resolve({ then: 5 }).then((v) => console.log('d', v.then));
Promise.resolve({ then(ok) { setTimeout(ok, 0, 'slow'); } }).then((v) => console.log('e', v));
Promise.reject({ then(ok) { console.log('never'); } }).catch((e) => console.log('f', typeof e.then));
ticks(3);
