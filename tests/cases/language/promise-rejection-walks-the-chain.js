// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
Promise.reject('e').then(() => 1).then(() => 2).finally(() => console.log('f')).catch((e) => { console.log(e); return 'ok'; }).catch(() => console.log('no')).then(console.log); ticks(9);
