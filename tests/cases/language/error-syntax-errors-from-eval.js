// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
for (const code of ['let a; let a', 'await 1', 'function f() { await g(); }', 'a b', '({a:1', '"abc', 'const c;', 'return', 'break', '1 = 2', 'x = {a b}', 'f(1 2)', 'class A { constructor(){} constructor(){} }', 'yield 1', '`a', 'if (1) else 2', 'import x from "y"', 'a ?? b || c'])
  attempt(() => (0, eval)(code));
attempt(() => new Function('a', 'return a +'));
