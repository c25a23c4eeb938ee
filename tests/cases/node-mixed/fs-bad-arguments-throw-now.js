// runtimes: node node10
const fs = require('fs');
for (const f of [() => fs.readFile('data/hello.txt'), () => fs.readFile(undefined, () => {}), () => fs.readFile('a', 'nope', () => {}), () => fs.close(-1, () => {}), () => fs.readdir(1, () => {}), () => fs.mkdirSync('')])
  try { f(); console.log('no throw'); } catch (e) { console.log(e.code, e.message); }
