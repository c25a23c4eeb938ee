// runtimes: node node10 browser
var x = 'outer';
function f(get = () => x) { var x = 'body'; return get() + ' ' + x; }
function g(x, set = () => { x = 2; }) { var x; set(); return x; }
const h = (a, b = a + 1, ...[c = b + 1]) => [a, b, c].join();
console.log(f(), g(1), h(1), h.length);
(function named() { named = 1; console.log(typeof named); })();
try { throw 1; } catch (e) { var e = 2; } console.log(e);
