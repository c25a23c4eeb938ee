// runtimes: node
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/later-');
console.log('made');
setTimeout(() => fs.rmSync(folder, { recursive: true }), 600);
