// runtimes: node node10
setTimeout(() => console.log('timeout'), 0); setImmediate(() => console.log('immediate')); require('http'); require('crypto');
