// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
class Db { constructor() { return (async () => { await 0; this.ready = true; return this; })(); } }
class Then { then(ok) { console.log('then'); ok(1); } }
(async () => { console.log((await new Db()).ready); console.log(await new Then()); return new Then(); })().then(console.log);
ticks(8);
