// runtimes: node node10 browser
const p = Promise.resolve();
p.then = function (a, b) { console.log('then', typeof a, typeof b, a && a.length, a && JSON.stringify(a.name)); return Promise.prototype.then.call(this, a, b); };
p.catch(() => {}); p.finally(() => {}); p.finally(1); Promise.all([p]); Promise.race([p]); new Promise((ok) => ok(p));
(async () => p)();
