// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const open = (name) => ({ async [Symbol.asyncDispose]() { console.log('close', name); } });
(async () => { outer: for (await using file of [open('a'), open('b'), open('c')]) { console.log('use'); if (await file) continue outer; } })();
ticks(8);
