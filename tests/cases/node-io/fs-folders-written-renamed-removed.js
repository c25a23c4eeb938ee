// runtimes: node
const fs = require('fs');
const path = require('path');
console.log(path.basename(fs.mkdirSync('out/deep/er', { recursive: true })));
fs.writeFileSync('out/deep/a.txt', 'a');
fs.appendFileSync('out/deep/a.txt', Buffer.from('b'));
fs.cpSync('data/lib', 'out/lib', { recursive: true });
fs.renameSync('out/deep', 'out/moved');
console.log(fs.readdirSync('out', { recursive: true }).sort(), fs.readFileSync('out/moved/a.txt'));
console.log(fs.readdirSync('out/moved', { withFileTypes: true }).map((it) => [it.name, it.isDirectory()]));
fs.rmSync('data/lib', { recursive: true });
fs.unlinkSync('data/hello.txt');
console.log(fs.readdirSync('data'));
const scratch = fs.mkdtempSync(path.join(require('os').tmpdir(), 'case-'));
fs.writeFileSync(path.join(scratch, 'made.js'), 'module.exports = 42;');
console.log(require(path.join(scratch, 'made.js')));
fs.rmSync(scratch, { recursive: true });
