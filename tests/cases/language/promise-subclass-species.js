// runtimes: node browser
class P extends Promise { constructor(f) { console.log('ctor'); super(f) } then(a, b) { console.log('then'); return super.then(a, b) } }
const p = P.resolve(1); p.finally(() => console.log('fin')).then(() => console.log('after fin'));
(async () => { await p; console.log('awaited'); })(); (async () => p)().then(() => console.log('returned'));
P.all([1, p]).then(() => console.log('all')); Promise.allSettled([p]).then(() => console.log('settled'));
Promise.reject(1).finally(() => Promise.resolve()).catch(() => console.log('caught'));
Promise.resolve().then(1, 2).then(null).then(() => console.log('passed'));
const q = Promise.resolve(); q.constructor = Object; (async () => { await q; console.log('foreign') })();
Array.fromAsync([1, Promise.resolve(2)], async (x) => x).then(r => console.log('fa', r.join())); Array.fromAsync({ length: 1, 0: 1 }).then(() => console.log('like')); Array.fromAsync((async function* () { yield 1 })()).then(() => console.log('agen'));
let chain = Promise.resolve(); for (let tick = 1; tick <= 14; tick++) chain = chain.then(() => console.log("tick", tick));
