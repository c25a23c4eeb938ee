// runtimes: node
const i = setImmediate(() => { console.log('inside', i._destroyed, i.hasRef()); process.nextTick(() => console.log('after', i._destroyed, i.hasRef())); });
console.log('before', i._destroyed, i.hasRef(), typeof i._onImmediate);
