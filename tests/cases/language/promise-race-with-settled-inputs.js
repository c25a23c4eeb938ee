// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const slow = new Promise((r) => setTimeout(r, 0, 'slow'));
Promise.race([slow, Promise.reject('no'), 'plain']).catch(console.log);
Promise.race([Promise.resolve().then(() => 'derived'), { then: (r) => r('thenable') }]).then(console.log);
Promise.any([Promise.reject(1), slow, (async () => { await 0; return 'async'; })()]).then(console.log);
Promise.all([Promise.all([Promise.race([1])]), Promise.allSettled([slow])]).then((v) => console.log(JSON.stringify(v)));
ticks(4);
