// runtimes: node node10 browser
function* g() { try { yield 1; yield 2; } finally { console.log('closed'); } }
(async () => { for (const x of g()) await Promise.reject('r' + x); })().catch(console.log);
(async () => { const [a = await 'default'] = (function* () { try { yield undefined; } finally { console.log('closed 2'); } })(); console.log(a); })();
