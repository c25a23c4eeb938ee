// runtimes: node browser
(async () => { await 0; console.log('await'); queueMicrotask(() => console.log('from await')); })(); queueMicrotask(() => { console.log('queue'); Promise.resolve().then(() => console.log('from queue')); }); Promise.resolve().then(() => console.log('then'));
