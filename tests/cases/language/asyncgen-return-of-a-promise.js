// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function* g() { try { yield 1; } finally { console.log('cleanup'); } }
const a = g();
a.next().then(() => console.log('first'));
a.return(Promise.resolve('p')).then((r) => console.log('returned', r.value));
g().return('fresh').then((r) => console.log(r.value));
g().return(Promise.reject('bad')).catch((e) => console.log('rejected', e));
g().throw('thrown').catch(console.log);
ticks(10);
