// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
let made = 0;
class Loud extends Promise {
  constructor(executor) { super(executor); console.log('made', ++made); }
  then(a, b) { console.log('then'); return super.then(a, b); }
}
const p = Loud.resolve(1);
p.finally(() => console.log('finally')).then(() => console.log('done'));
(async () => { await p; console.log('awaited'); })();
Loud.all([1, p]).then((v) => console.log(v.join()));
ticks(6);
