// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
class Sem { #n = 1; #q = []; async take() { if (this.#n) return void this.#n--; await new Promise((r) => this.#q.push(r)); } give() { this.#q.length ? this.#q.shift()() : this.#n++; } }
const s = new Sem(); for (const n of 'abc') (async () => { await s.take(); try { console.log('in', n); await 0; } finally { s.give(); } })(); ticks(9);
