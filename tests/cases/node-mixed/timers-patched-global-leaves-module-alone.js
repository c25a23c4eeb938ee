// runtimes: node
const real = setTimeout, queued = [];
globalThis.setTimeout = (fn, ms) => queued.push({ fn, ms });
setTimeout(() => console.log('fake long'), 9000);
setTimeout(() => console.log('fake short'), 10);
require('timers/promises').setTimeout(20).then(() => {
  console.log('real sleep over', require('timers').setTimeout === real, queued.length);
  for (const { fn } of queued.sort((a, b) => a.ms - b.ms)) fn();
});
