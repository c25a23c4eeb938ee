// runtimes: node node10 browser
const a = 1..toString() + 0.5.toFixed(0) + 0xf + 1e3 + 0b11;
let x = 3; while (x --> 0) console.log(x);
console.log(a, 4 /2/ 1, /=/.test('='), /[/]/.test('/'), '\
joined');
if (x) /a/.test('a') && console.log('regex after if');
