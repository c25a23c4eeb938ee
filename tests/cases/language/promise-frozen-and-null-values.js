// runtimes: node node10 browser
Promise.reject(Object.freeze(new Error('frozen'))).catch((e) => console.log(e.message));
Promise.reject(Object.create(Error.prototype)).catch((e) => console.log(String(e), 'stack' in e));
Promise.reject().catch((e) => console.log(e));
Object.freeze(Promise.resolve(1)).then(console.log);
const e = new Error('bare'); delete e.stack;
Promise.reject(e).catch((e) => console.log(typeof e.stack));
Promise.resolve(Object.assign(() => {}, { then: (ok) => ok('callable') })).then(console.log);
