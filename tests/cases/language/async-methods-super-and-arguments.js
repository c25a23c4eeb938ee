// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
class A { async hi(n) { await null; return 'A' + n; } static async make() { return new this(); } }
class B extends A { async hi(n) { const up = async () => super.hi(arguments[0]); return 'B' + await up(); } }
B.make().then((b) => b.hi(1)).then(console.log);
const o = { __proto__: { x: 1 }, async m() { await 0; return super.x; } };
o.m().then(console.log);
ticks(12);
