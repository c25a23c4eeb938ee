// runtimes: node node10 browser
async function f(a) { let b = 2; await 0; console.log(eval('a + b'), eval('(async () => await a)()') instanceof Promise, eval('arguments.length'), eval('this') === this); }
f(1);
function g() { eval('var hoisted = 1; function made() { return 2; }'); return hoisted + made(); }
console.log(g(), typeof hoisted, eval(5), eval(), eval('"use strict"; var x = 1; x'), typeof x);
