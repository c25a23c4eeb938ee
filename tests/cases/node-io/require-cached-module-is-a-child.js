// runtimes: node node10
const fs = require('fs');
const path = require('path');
const dir = fs.mkdtempSync(path.join(require('os').tmpdir(), 'x-'));
fs.writeFileSync(path.join(dir, 'outer.js'), "require('./inner.js');");
fs.writeFileSync(path.join(dir, 'inner.js'), '');
for (const name of ['outer', 'inner', 'inner', 'outer']) require(path.join(dir, name));
console.log(module.children.map((child) => path.basename(child.filename)));
