// runtimes: node
const fs = require('node:fs/promises');
const folder = require('node:fs').mkdtempSync(require('node:os').tmpdir() + '/atomic-');
async function save(id, text) {
  const temp = `${folder}/data.tmp`;
  await fs.writeFile(temp, text);
  await fs.rename(temp, `${folder}/data`);
}
Promise.allSettled([save(1, 'one'), save(2, 'two')]).then(() => console.log('saved'));
