// runtimes: node node10 browser
class Deferred extends Promise { constructor(run = () => {}) { let ok; super((a, b) => { ok = a; run(a, b); }); this.resolve = ok; } }
const d = new Deferred(); const e = d.then((v) => console.log('first', v)); e.then((v) => console.log('second', v)); e.resolve('early'); d.resolve(1);
