// runtimes: node node10 browser
async function* src(n, ms) { for (let i = 0; i < 2; i++) { await new Promise((r) => setTimeout(r, ms)); yield n + i; } }
async function* merge(...its) {
  const next = (it) => it.next().then((r) => ({ it, r })); const live = new Map(its.map((it) => [it, next(it)]));
  while (live.size) { const { it, r } = await Promise.race(live.values()); if (r.done) live.delete(it); else { live.set(it, next(it)); yield r.value; } }
}
(async () => { for await (const v of merge(src('a', 30), src('b', 45))) console.log(v); })();
