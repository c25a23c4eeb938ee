// runtimes: node node10 browser
const v = async (n) => { console.log('start', n); await 0; console.log('end', n); return n; };
(async () => console.log([await v(1), v(2), await v(3)].map(String).join()))();
