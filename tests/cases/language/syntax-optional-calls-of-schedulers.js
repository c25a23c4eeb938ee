// runtimes: node browser
const p = Promise.resolve(1), none = null; let n = 0;
p?.then(console.log); p.then?.(console.log); none?.then(n++); none?.[n++].then(n++); globalThis.setTimeout?.(() => console.log('t', n));
(p?.then)(() => console.log('bracketed'));
console.log(delete none?.a, (async () => await none?.())() instanceof Promise);
