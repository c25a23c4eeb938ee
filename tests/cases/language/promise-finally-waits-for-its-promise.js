// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
Promise.resolve('v').finally(() => new Promise((r) => setTimeout(() => { console.log('cleaned'); r('other'); }, 5))).then(console.log);
Promise.reject('e').finally(async () => {}).catch(console.log); Promise.resolve('t').finally(() => ({ then(ok) { console.log('thenable'); ok(); } })).then(console.log); ticks(7);
