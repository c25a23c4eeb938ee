// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const compose = (fns) => (ctx) => { const go = (i) => Promise.resolve(fns[i] && fns[i](ctx, () => go(i + 1))); return go(0); };
compose([async (c, next) => { console.log(1); await next(); console.log(6); }, async (c, next) => { console.log(2); next(); console.log(5); }, async () => { console.log(3); await 0; console.log(4); }])({}).then(() => console.log('end'));
ticks(8);
