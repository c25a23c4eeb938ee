// runtimes: browser
addEventListener('error', (e) => { console.log('error', e.error.message); e.preventDefault(); });
queueMicrotask(() => { throw new Error('one'); }); Promise.resolve().then(() => console.log('then')); queueMicrotask(() => console.log('two'));
