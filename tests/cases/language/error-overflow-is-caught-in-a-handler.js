// runtimes: node node10 browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
const f = () => f() + 1; Promise.resolve().then(f).catch((e) => console.log(e instanceof RangeError, e.message)).then(() => console.log('goes on'));
const o = { get a() { return this.a; }, toString() { return `${this}`; } }; attempt(() => o.a); attempt(() => String(o));
