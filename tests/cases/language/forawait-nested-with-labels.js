// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* g(n) { try { yield 1; yield 2; } finally { console.log('close', n); } }
(async () => { outer: for await (const a of g('outer')) for await (const b of g('inner')) { console.log(a, b); if (a === 1) continue outer; break outer; } console.log('end'); })(); ticks(16);
