// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const res = (n) => ({ async [Symbol.asyncDispose]() { console.log('close', n); }, [Symbol.dispose]() { console.log('sync', n); } });
(async () => { for (await using c of [res(1), res(2)]) console.log('round'); for (using d of [res(3)]) { await 0; } console.log('after'); })(); ticks(4);
