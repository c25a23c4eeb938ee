// runtimes: node browser
'use strict';
const tell = (slip) => { try { slip(); } catch (error) { console.log(error.name + ': ' + error.message); } };
class Base { #key = 1; get size() { return 1; } static peek(it) { return it.#key; } run() { return this.#key; } }
class Kid extends Base { constructor() { this.a = 1; } }
tell(() => new Kid());
tell(() => Base());
tell(() => Base.peek({}));
tell(() => { const { run } = new Base(); run(); });
tell(() => { new Base().size = 2; });
tell(() => { Object.freeze([1]).push(2); });
tell(() => { delete Object.freeze({ a: 1 }).a; });
tell(() => { Object.preventExtensions({}).b = 1; });
tell(() => { 'text'.x = 1; });
tell(() => { class A extends undefined {} });
tell(() => { early; let early; });
tell(() => { const then = Promise.resolve().then; then(() => {}); });
tell(() => { const { resolve } = Promise; resolve(1); });
tell(() => { const { get } = new Map(); get(1); });
tell(() => { function* g() { it.next(); } const it = g(); it.next(); });
tell(() => Object.defineProperty(Object.freeze({ a: 1 }), 'a', { value: 2 }));
tell(() => Object.create(null) + '');
tell(() => { const a = {}; Object.setPrototypeOf(a, a); });
tell(() => new (async function load() {})());
