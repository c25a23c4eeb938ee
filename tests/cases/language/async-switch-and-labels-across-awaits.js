// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
(async () => {
  outer: for (const i of [0, 1, 2]) {
    inner: while (true) { switch (await i) { case 0: continue outer; case 1: break inner; default: break outer; } }
    console.log('after inner', i);
  }
  block: { await 0; break block; }
  console.log('done');
})();
ticks(5);
