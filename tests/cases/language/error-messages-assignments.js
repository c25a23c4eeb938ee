// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
'use strict';
const o = Object.seal({ a: 1 }); class A { get v() { return 1; } static #p = 1; }
attempt(() => { o.b = 1; }); attempt(() => { delete o.a; }); attempt(() => { new A().v++; }); attempt(() => { undefined = 1; }); attempt(() => { A.name = 'x'; }); attempt(() => { (function f() { f = 1; })(); }); attempt(() => { [].length = -1; }); attempt(() => { o.a.b.c = 1; }); attempt(() => { const c = 1; c++; }); attempt(() => { const c = []; [c] = [1]; });
