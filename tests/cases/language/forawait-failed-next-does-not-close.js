// runtimes: node browser
const source = (name, next) => ({ [Symbol.asyncIterator]: () => ({ next, return() { console.log('closing', name); return {}; } }) });
const drain = async (name, iterable) => { try { for await (const item of iterable); } catch (e) { console.log(name, 'ended:', e.name ?? e); } };
drain('rejects', source('rejects', () => Promise.reject('no')));
drain('throws', source('throws', () => { throw 'no'; }));
drain('bad result', source('bad result', () => 1));
drain('getter', source('getter', () => ({ get value() { throw 'no'; } })));
try { for (const x of { [Symbol.iterator]: () => ({ next() { throw 1; }, return() { console.log('closing for-of'); } }) }); } catch {}
let chain = Promise.resolve();
for (let tick = 1; tick <= 4; tick++) chain = chain.then(() => console.log('tick', tick));
