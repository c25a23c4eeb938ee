// runtimes: browser
addEventListener('error', (e) => console.log('error', e.message, typeof e.error, e.cancelable));
addEventListener('unhandledrejection', (e) => { console.log('rejection', e.reason); e.promise.catch(() => {}); });
addEventListener('rejectionhandled', () => console.log('handled'));
reportError('text');
reportError({ a: 1 });
setTimeout(() => { throw null; });
Promise.reject(1);
