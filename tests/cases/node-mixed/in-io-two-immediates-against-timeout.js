// runtimes: node node10
require('fs').readFile(__filename, () => { setTimeout(() => console.log('timeout'), 0); setImmediate(() => { console.log('i1'); setImmediate(() => console.log('i2')); }); });
