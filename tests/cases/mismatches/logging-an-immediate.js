// runtimes: node
const show = (it) => console.log(require('util').inspect(it).replace(/(Id\)): \d+/g, '$1: N'));
const soon = setImmediate(function run() {});
show(soon);
show(setImmediate(() => {}, 'argument'));
setTimeout(() => setImmediate(() => show(soon._destroyed)), 20);
