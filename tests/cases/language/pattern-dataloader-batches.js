// runtimes: node node10 browser
let batch = null;
const load = (k) => new Promise((ok) => { if (!batch) { batch = []; Promise.resolve().then(() => { const b = batch; batch = null; console.log('batch', b.map((x) => x[0]).join()); b.forEach(([k, ok]) => ok(k + 1)); }); } batch.push([k, ok]); });
(async () => console.log(await load(await load(1))))(); (async () => { await 0; console.log(await load(10)); })(); load(20).then(console.log);
