// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
class P { #x = 1; static has(o) { return o.#x; } #m() {} static call(o) { o.#m(); } static set(o) { o.#x = 1; } get only() { return 1; } }
attempt(() => P.has({}));
attempt(() => P.call({}));
attempt(() => P.set({}));
attempt(() => { 'use strict'; new P().only = 2; });
attempt(() => { class A extends undefined {} });
attempt(() => { const base = () => {}; class A extends base {} });
attempt(() => { class A extends P { constructor() { super(); super(); } } new A(); });
attempt(() => { class A extends P { constructor() { return 1; } } new A(); });
attempt(() => { class A extends P { m() { super.nope(); } } new A().m(); });
attempt(() => { class A { m() { return this.name; } } const { m } = new A(); m(); });
attempt(() => new (async function f() {})());
attempt(() => ({}) instanceof 5);
attempt(() => ({}) instanceof {});
attempt(() => 'a' in 'abc');
