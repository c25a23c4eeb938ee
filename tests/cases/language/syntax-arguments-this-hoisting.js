// runtimes: node browser
function alias(a) { arguments[0] = 2; return a + arguments.length }
function d(a, f = () => a) { var a = 5; return [a, f()].join() }
function outer() { return (() => arguments[0])() }
console.log(alias(1), d(1), outer(7), typeof early, hoist());
{ function early() {} }
function hoist() { return typeof v; var v = 1 }
var fns = []; for (let i = 0, g = () => i; i < 2; i++) fns.push(g, () => i); console.log(fns.map(f => f()).join());
function F() { if (!new.target) return 'call'; this.a = 1; return 3 } console.log(F(), new F().a);
console.log((function () { try { return 1 } finally { return 2 } })(), (() => { for (;;) try { return 1 } finally { break } })());
function shadow(Symbol, undefined, Promise) { var Object; return undefined } console.log(shadow(1, 2));
function p(x) { let y = x; { let x = y + 1; return x } } for (let i = 0; i < 300; i++) p(i); console.log(p(1));
function ev(x) { eval('var z = x'); return z } console.log(ev(4));
with ({ a: 1, console }) { const f = async () => { await a; console.log('with', a) }; f() }
try { throw 1 } catch (e) { var e = 2 } console.log(e);
class D extends Array { constructor() { return {} } } console.log(new D() instanceof D);
class N extends null {} try { new N } catch (e) { console.log(e.name) }
