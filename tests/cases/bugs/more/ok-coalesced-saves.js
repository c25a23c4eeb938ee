// runtimes: node
const fs = require('node:fs/promises');
const file = require('node:fs').mkdtempSync(require('node:os').tmpdir() + '/keep-') + '/state';
let writing = null;
let next;
function save(text) {
  next = text;
  return (writing ??= (async () => {
    while (next !== undefined) { const now = next; next = undefined; await fs.writeFile(file, now); }
    writing = null;
  })());
}
Promise.all([save('a'), save('b'), save('c')]).then(() => fs.readFile(file, 'utf8')).then(console.log);
