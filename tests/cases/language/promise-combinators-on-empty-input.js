// runtimes: node browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
Promise.all([]).then((v) => console.log('all', v.length));
Promise.allSettled([]).then((v) => console.log('settled', v.length));
Promise.any([]).catch((e) => console.log('any', e.name, e.message, e.errors.length, Object.hasOwn(e, 'message'), String(e)));
Promise.race([]).then(() => console.log('never'));
ticks(2);
