// runtimes: node node10
const fs = require('fs');
const os = require('os');
const path = require('path');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'x-'));
function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
const folder = path.join(dir, 'made');
let calledBack = false;
fs.mkdir(folder, () => { calledBack = true; console.log('callback'); });
spin(100);
console.log('exists', fs.existsSync(folder), 'called back', calledBack);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
