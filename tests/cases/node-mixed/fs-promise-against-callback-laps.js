// runtimes: node node10
const fs = require('fs');
const spin = (ms) => { const e = Date.now() + ms; while (Date.now() < e); };
let turn = 1;
fs.promises.open('data/hello.txt', 'r').then(async (h) => {
  console.log('open', turn); await h.readFile(); console.log('readFile', turn); await h.writeFile('x').catch((e) => console.log(e.code, turn)); await h.close(); console.log('close', turn);
});
(function slow() { spin(20); setImmediate(() => ++turn < 9 && slow()); })();
