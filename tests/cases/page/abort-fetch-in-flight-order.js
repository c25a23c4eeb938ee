// runtimes: browser
const c = new AbortController();
c.signal.addEventListener('abort', () => { console.log('listener'); queueMicrotask(() => console.log('listener microtask')); });
fetch('menu.json', { signal: c.signal }).then(() => console.log('never'), (e) => console.log('fetch', e.name, e.message));
scheduler.postTask(() => {}, { signal: c.signal, delay: 200 }).catch((e) => console.log('task', e.name));
setTimeout(() => { Promise.resolve().then(() => console.log('p1')).then(() => console.log('p2')); c.abort(); queueMicrotask(() => console.log('after')); console.log('aborted'); }, 10);
