// runtimes: node node10 browser
const p = new Proxy(function () {}, new Proxy({}, { get: (_, trap) => (...a) => { console.log(trap, typeof a[1] === 'object' ? '' : String(a[1])); return Reflect[trap](...a); } }));
(async () => { await p; console.log('awaited'); p(); return p; })().then(() => console.log('done'));
Promise.resolve().then(p);
