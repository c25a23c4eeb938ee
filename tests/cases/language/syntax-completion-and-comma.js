// runtimes: node node10 browser
const a = (console.log('one'), console.log('two'), 3);
const o = { m() { return this === o; } };
console.log(a, o.m(), (o.m)(), (0, o.m)(), (o.m = o.m)(), (o.m || 0)());
console.log(void console.log('v'), typeof typeof a, delete o.m, 1 + + + 1, a-- - --a);
