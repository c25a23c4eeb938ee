// runtimes: node node10 browser
(async () => { const o = { a: 1, b: 2, c: 3 }; Promise.resolve().then(() => { delete o.b; o.d = 4; }); for (const k in o) { console.log(k); await 0; } })();
(async () => { const s = new Set([1]); for (const v of s) { await 0; if (v < 3) s.add(v + 1); console.log('set', v); } })();
