// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
const arrow = () => {}, o = { m() {}, n: 1 }; class K { static s() {} }
attempt(() => new arrow); attempt(() => new o.m()); attempt(() => new o.n()); attempt(() => new K.s()); attempt(() => K.call({})); attempt(() => [1].map(K)); attempt(() => new Math.max()); attempt(() => Math()); attempt(() => new BigInt(1)); attempt(() => o.m.call.call()); attempt(() => o`x`); attempt(() => o.n.toFixed.x());
