// runtimes: browser
const c = new TaskController({ priority: 'background' });
scheduler.postTask(() => console.log('delayed', c.signal.priority), { signal: c.signal, delay: 40 });
setTimeout(() => { c.setPriority('user-blocking'); const e = performance.now() + 60; while (performance.now() < e); setTimeout(() => console.log('zero')); }, 10);
scheduler.postTask(() => {}, { delay: -1 }).then(() => console.log('ran'), (e) => console.log(e.name));
