// runtimes: node
const fib = new Function('return function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2) }')();
setTimeout(() => console.log('set before, 15 ms'), 15);
fib(34);
setTimeout(() => console.log('set after, 0 ms'));
