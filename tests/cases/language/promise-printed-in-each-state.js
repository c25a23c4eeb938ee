// runtimes: node node10
const p = Promise.resolve(1), q = p.then(() => ({ a: [1, 2] })), r = p.then(() => { throw 'no'; });
r.catch(() => {});
console.log(p, q, r);
console.log((async () => 1)(), (async () => p)(), (async () => { await 1; })());
setTimeout(() => console.log(p, q, r), 0);
console.log(Promise.all([]), Promise.race([]), Promise.all([1]));
