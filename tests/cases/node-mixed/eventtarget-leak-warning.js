// runtimes: node
process.on('warning', (w) => console.log(w.name, w.message));
const t = new EventTarget();
for (let i = 0; i < 11; i++) t.addEventListener('x', () => {});
const { signal } = new AbortController();
for (let i = 0; i < 11; i++) signal.addEventListener('abort', () => {});
console.log(require('events').getMaxListeners(t), require('events').getMaxListeners(signal));
