// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
class Mutex { #tail = Promise.resolve(); run(fn) { const r = this.#tail.then(fn); this.#tail = r.catch(() => {}); return r; } }
const m = new Mutex();
for (const n of [1, 2, 3]) m.run(async () => { console.log('in', n); await null; if (n === 2) throw 'two'; return n; }).then((v) => console.log('ok', v), (e) => console.log('no', e));
ticks(16);
