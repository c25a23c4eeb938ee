// runtimes: node
const fs = require('fs');
const spin = (ms) => { const e = Date.now() + ms; while (Date.now() < e); };
fs.mkdirSync('t/a', { recursive: true });
fs.writeFileSync('t/a/x', '1');
let turn = 1, done = false;
fs.rm('t', { recursive: true }, (e) => { done = true; console.log('removed in turn', turn, e); });
(function slow() { spin(15); setImmediate(() => { turn++; if (!done) slow(); }); })();
