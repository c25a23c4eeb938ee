// runtimes: node
function* count() {}
async function* ticks() {}
const broken = Promise.reject(7);
broken.catch(() => {});
console.log(count(), ticks(), count, ticks, broken, new Promise(() => {}), Promise.resolve([{ a: Promise.resolve(1) }]));
console.log(new Map([[1, 2]]).entries(), new Set([1]).values(), [1].values(), 'a'.matchAll(/a/g), new WeakRef({ a: 1 }));
console.log(Promise.withResolvers(), new Proxy({ a: 1 }, {}), (function () { return arguments; })(1));
console.log(setTimeout, process.nextTick, queueMicrotask, setImmediate, Promise, fetch);
