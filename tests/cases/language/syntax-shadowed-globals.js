// runtimes: node node10 browser
function f(Promise, Symbol, undefined, Object, Reflect, globalThis) {
  return (async () => { for await (const x of [1]) console.log(x, Promise, undefined); })();
}
f('p', 's', 'u').then(() => console.log('done'));
const setTimeout2 = setTimeout; { const setTimeout = (fn) => fn(); setTimeout(() => console.log('sync')); }
setTimeout2(() => console.log('real'));
