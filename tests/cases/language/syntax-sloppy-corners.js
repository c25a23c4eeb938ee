// runtimes: node node10 browser
function f(a, b) { arguments[0] = 9; b = 7; return a + ' ' + arguments[1]; }
console.log(f(1, 2), f(1));
function who() { return arguments.callee.name; }
console.log(who());
with ({ x: 1, g() { return this.x; } }) { console.log(x, g()); setTimeout(() => console.log('with', x), 0); }
console.log(010, '\101');
if (true) function inIf() { return 'if'; }
console.log(inIf());
lbl: function labelled() {}
for (var k = 'init' in {}); console.log(k);
