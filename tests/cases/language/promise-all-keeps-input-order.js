// runtimes: node node10 browser
const d = (ms, v) => new Promise((r) => setTimeout(() => { console.log('settled', v); r(v); }, ms));
Promise.all([d(40, 'a'), d(10, 'b'), 'c', d]).then((v) => console.log(v.map((x) => typeof x === 'string' ? x : typeof x).join()));
