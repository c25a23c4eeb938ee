// runtimes: node
const { createWriteStream, mkdtempSync } = require('node:fs');
const file = mkdtempSync(require('node:os').tmpdir() + '/snap-') + '/snapshot';
function snapshot(name) {
  const out = createWriteStream(file);
  out.write(`${name} begins`);
  setTimeout(() => out.end(`${name} ends`, () => console.log(name)), 40);
}
snapshot('a');
setTimeout(snapshot, 90, 'b');
