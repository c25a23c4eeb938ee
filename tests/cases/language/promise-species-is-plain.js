// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
class Tagged extends Promise { static get [Symbol.species]() { return Promise; } }
const t = Tagged.resolve(1);
console.log(t instanceof Tagged, t.then() instanceof Tagged, t.finally() instanceof Tagged, Tagged.resolve(t) === t, Promise.resolve(t) === t);
(async () => console.log(await t))(); (async () => t)().then(console.log);
ticks(4);
