// runtimes: browser
const a = new AbortController(), b = new AbortController();
const any = AbortSignal.any([a.signal, b.signal]);
any.onabort = () => console.log('any', any.reason);
b.signal.addEventListener('abort', () => { console.log('b', any.aborted); queueMicrotask(() => console.log('micro')); });
fetch('menu.json', { signal: any }).catch((e) => console.log('fetch', e));
scheduler.postTask(() => console.log('never'), { signal: any }).catch((e) => console.log('task', e));
Promise.resolve().then(() => console.log('p1')).then(() => console.log('p2'));
b.abort('because');
try { any.throwIfAborted(); } catch (e) { console.log('thrown', e); }
