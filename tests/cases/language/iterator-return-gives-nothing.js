// runtimes: node node10 browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
const it = { [Symbol.iterator]() { return { next: () => ({ value: 1, done: false }), return() { console.log('closing'); } }; } };
attempt(() => { for (const x of it) break; });
attempt(() => { const [a] = it; });
attempt(() => { for (const x of it) throw new Error('mine'); });
