// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
class Lazy extends Promise {
  constructor(run) { super((ok) => ok()); this.run = run; }
  then(a, b) { this.p = this.p || new Promise(this.run); return this.p.then(a, b); }
}
const l = new Lazy((ok) => { console.log('started'); ok('value'); });
console.log('made');
(async () => console.log(await l))();
l.catch(() => {}); ticks(4);
