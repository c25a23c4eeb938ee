// runtimes: node node10 browser
function* g() { try { yield 1; } finally { yield 'cleanup'; console.log('after'); } }
const it = g(); const show = (r) => console.log(r.value, r.done);
show(it.next()); show(it.return(7)); show(it.next()); show(it.next());
function* echo() { let v; while (true) v = yield yield v; }
const e = echo(); e.next(); show(e.next('a')); show(e.next('b'));
const [x, y] = g(); console.log(x, y);
