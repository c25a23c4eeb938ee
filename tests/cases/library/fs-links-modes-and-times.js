// runtimes: node
const fs = require('fs');
const folder = fs.mkdtempSync('/tmp/case-');
process.chdir(folder);
function show(label, attempt) {
  try {
    console.log(label, attempt());
  } catch (error) {
    console.log(label, error.code);
  }
}
const modeOf = (path) => (fs.statSync(path).mode & 0o777).toString(8);

fs.writeFileSync('file', 'abc');
for (const change of [() => fs.truncateSync('file', 1), () => fs.closeSync(fs.openSync('file', 'w'))]) {
  fs.utimesSync('file', 1, 1);
  change();
  show('is newer', () => fs.statSync('file').mtimeMs > 1000);
}
show('ftruncate', () => fs.ftruncateSync(fs.openSync('file', 'r')));
for (const call of ['statSync', 'lstatSync', 'readFileSync']) {
  for (const path of ['nothing', 'file/inner']) show(call, () => fs[call](path, { throwIfNoEntry: false }));
}

fs.mkdirSync('old/inner', { recursive: true, mode: 0o700 });
fs.renameSync('old', 'new');
show('moved', () => [modeOf('new'), modeOf('new/inner')]);
fs.rmSync('new', { recursive: true });
fs.mkdirSync('new/inner', { recursive: true });
show('made again', () => modeOf('new/inner') === '700');
show('into itself', () => fs.cpSync('new', 'new/..copy', { recursive: true }));

fs.symlinkSync('new/inner', 'link');
show('rmdir', () => fs.rmdirSync('link'));
show('link over folder', () => fs.renameSync('link', 'new/inner'));
show('folder over link', () => fs.renameSync('new', 'link'));
show('file over link', () => fs.renameSync('file', 'link'));
fs.rmSync(folder, { recursive: true });
