// runtimes: node node10 browser
async function a() { console.log('a'); await new Promise(() => console.log('p')); console.log('never'); return 'x'; }
console.log('start'); a().then(console.log);
Promise.resolve(1).then(() => new Error('not thrown')).then((e) => console.log('then', String(e))).catch(() => console.log('catch'));
