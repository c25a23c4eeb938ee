// runtimes: node browser
function* inner() { try { const x = yield 1; console.log('got', x); yield 2 } catch (e) { console.log('inner caught', e); yield 3 } finally { console.log('inner done') } return 'r' }
function* outer() { console.log(yield* inner()); }
let g = outer(); g.next(); g.next('v'); g.throw('t'); g.next(); g = outer(); g.next(); console.log(g.return(9).value);
const it = { [Symbol.iterator]() { return this }, get next() { console.log('get next'); return (...a) => (console.log('next', a.length), { get done() { console.log('done?'); return false }, get value() { console.log('value?') } }) }, get return() { console.log('get return') } };
g = (function* () { yield* it })(); g.next(); g.next(1); try { g.throw(1) } catch (e) { console.log(e.name) }
async function* a() { yield 1; yield Promise.resolve(2); return 3 }
async function* b() { console.log('ret', yield* a()); yield* [Promise.resolve(4), 5] }
(async () => { for await (const v of b()) console.log(v) })();
const q = a(); q.next().then(r => console.log('q1')); q.return(Promise.resolve(1)).then(r => console.log('q2', r.value)); q.next().then(r => console.log('q3', r.done));
a().throw(1).catch(() => console.log('threw')); a().return(1).then(() => console.log('returned'));
let chain = Promise.resolve(); for (let tick = 1; tick <= 14; tick++) chain = chain.then(() => console.log("tick", tick));
