// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
let calls = 0;
Object.prototype.then = function (ok) { console.log('then', ++calls); if (calls >= 2) delete Object.prototype.then; ok(calls); };
Promise.resolve({}).then((v) => console.log('plain', v));
Promise.all([1]).then((v) => console.log('all', String(v)));
ticks(4);
