// runtimes: node node10 browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
function* g() { it.next(); }
const it = g();
attempt(() => it.next());
attempt(() => new g());
attempt(() => g.next());
attempt(() => { const { next } = g(); next(); });
attempt(() => { for (const x of { [Symbol.iterator]: () => ({ next: () => 1 }) }); });
attempt(() => { for (const x of { [Symbol.iterator]: () => 1 }); });
attempt(() => (function* () { yield* 5; })().next());
attempt(() => { for (const x of g); });
