// runtimes: node node10 browser
const fs = [];
for (let i = 0, get = () => i; i < 2; i++, fs.push(() => i)) fs.push(get);
console.log(fs.map((f) => f()).join());
for (let i = 0; setTimeout(() => console.log('test', i), 0), i < 2; i++);
for (const k in { a: 1, b: 2 }) Promise.resolve().then(() => console.log(k));
