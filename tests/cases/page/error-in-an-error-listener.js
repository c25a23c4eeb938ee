// runtimes: browser
addEventListener('error', (e) => { console.log('first', e.message); queueMicrotask(() => console.log('microtask of the listener')); throw new Error('again'); });
addEventListener('error', (e) => console.log('second', e.message, e.cancelable, e instanceof ErrorEvent));
setTimeout(() => { queueMicrotask(() => console.log('microtask')); throw new Error('once'); });
requestIdleCallback(() => { undefinedName(); });
