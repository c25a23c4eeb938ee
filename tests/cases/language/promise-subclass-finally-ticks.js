// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
class P extends Promise {}
P.resolve().finally(() => {}).then(() => console.log('sub')); Promise.resolve().finally(() => P.resolve()).then(() => console.log('mixed'));
(async () => { await P.resolve(); console.log('await'); })(); Promise.all([P.resolve()]).then(() => console.log('all')); ticks(7);
