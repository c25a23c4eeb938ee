// runtimes: node node10 browser
{ const process = (x) => console.log('process', x), setImmediate = (f) => f(), queueMicrotask = 5; process(queueMicrotask); setImmediate(() => console.log('now')); }
const o = { then(f) { console.log('own then'); return this; }, catch() { return this; }, finally() { console.log('own finally'); } }; o.then().catch().finally();
function all() { return 'all'; } console.log(all());
