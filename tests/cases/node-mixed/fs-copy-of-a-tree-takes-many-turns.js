// runtimes: node
const fs = require('fs');
const spin = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
fs.mkdirSync('tree');
fs.writeFileSync('tree/a', '1');
let turn = 1, done = false;
fs.promises.cp('tree', 'copy', { recursive: true }).then(() => { done = true; console.log(turn, fs.readdirSync('copy')); });
(function slow() { spin(15); setImmediate(() => { turn++; if (!done) slow(); }); })();
