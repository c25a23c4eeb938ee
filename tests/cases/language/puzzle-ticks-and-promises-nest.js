// runtimes: node node10
process.nextTick(() => { console.log('t1'); Promise.resolve().then(() => console.log('p in t')); process.nextTick(() => console.log('t in t')); });
Promise.resolve().then(() => { console.log('p1'); process.nextTick(() => console.log('t in p')); }).then(() => console.log('p2'));
setImmediate(() => { console.log('i1'); process.nextTick(() => console.log('t in i')); }); setImmediate(() => console.log('i2'));
