// runtimes: node browser
class P extends Promise { static resolve(v) { if (v === 2) throw new Error('two'); return super.resolve(v); } }
function* g() { try { yield 1; yield 2; yield 3; } finally { console.log('closed'); } }
P.all(g()).catch((e) => console.log(e.message));
class Q extends Promise { static resolve = null; } Q.race([1]).catch((e) => console.log(e.name));
