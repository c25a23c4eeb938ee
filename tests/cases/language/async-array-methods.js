// runtimes: node node10 browser
const xs = [1, 2, 3];
console.log(xs.filter(async (x) => x > 1).length, xs.some(async () => false), xs.find(async () => false));
xs.reduce(async (sum, x) => { console.log('enter', x); const s = await sum; console.log('add', x); return s + x; }, 0).then(console.log);
Promise.all(xs.map(async (x) => { await x; return x * 2; })).then((v) => console.log(v.join()));
console.log(String(xs.map(async (x) => x)));
