// runtimes: node node10 browser
class A { async m(a /* c */) { await a; } static *g() { yield 1 } get x() { return 1 } }
console.log(String(A)); console.log(String(A.prototype.m), '|', String(A.g));
const twin1 = () => log(1), twin2 = () => log(1);
console.log(String(twin2), String(async x => await x), String(new Function('a', 'return a')).replace(/\s+/g, ' ').replace('/*``*/', ''));
console.log(eval('(' + function (n) { return n * 2; } + ')')(4));
