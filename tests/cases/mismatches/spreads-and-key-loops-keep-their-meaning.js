// runtimes: node browser
const seen = [];
const spy = new Proxy({ a: 1 }, { ownKeys: (target) => (seen.push('keys'), Reflect.ownKeys(target)) });
const lazy = { get b() { return seen.push('get'); } };
console.log(JSON.stringify({ ...spy, .../* none */null, ...'hi', ...(0, lazy), ...function named() {} }), seen.join());
for (const key in(spy)) console.log(key);
for (var key in 0, { c: 1 }) console.log(key);
for (const key in undefined) console.log(key);
(async () => console.log(Object.keys({ ...await { d: 1 } }).join()))();
const { a, ...rest } = { a: 1, ...{ e: 2 } };
console.log(a, rest.e, `${() => ({ ...rest })}`);
