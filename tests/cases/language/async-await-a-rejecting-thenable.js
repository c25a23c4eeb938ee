// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
(async () => { try { await { then(_, no) { console.log('then'); no('bad'); } }; } catch (e) { console.log(e); } try { await { then() { throw 'thrown'; } }; } catch (e) { console.log(e); } })();
ticks(6);
