// runtimes: node browser
function fib(n) { 'use strict'; if (n < 2) return n; return fib(n - 1) + fib(n - 2); }
const square = (x) => x * x, adder = (a) => (b) => a + b;
class Vec {
  constructor(x) { this.x = x; }
  plus(other) { return new Vec(this.x + other.x); }
}
function clamp(x) { var low = 0; done: { if (x < low) break done; return x; } }
function last(list) { return list.tail.value; }
let sum = 0, vec = new Vec(0), made;
for (let i = 0; i < 1000; i++) {
  sum += square(i) + (clamp(i - 500) ?? 0);
  vec = vec.plus(new Vec(i));
  made = adder(i);
  if (i % 400 === 399) console.log('at', i, sum);
}
console.log(fib(16), sum, vec.x, made(1), String(made), String(square));
try {
  for (let i = 1000; ; i--) last(i ? { tail: { value: i } } : {});
} catch (e) { console.log(e.message); }
let count = 0, j;
for (j = 0; j <= 3e6; j++) count++;
while (count-- > 5);
console.log(j, count);
