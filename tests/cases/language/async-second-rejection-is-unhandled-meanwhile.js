// runtimes: node node10 browser
const fail = (ms, m) => new Promise((_, no) => setTimeout(no, ms, new Error(m)));
(async () => { const a = fail(40, 'slow'), b = fail(10, 'fast'); try { await a; await b; } catch (e) { console.log('caught', e.message); } })();
setTimeout(() => console.log('still here'), 80);
console.log('start');
