// runtimes: node
const fs = require('fs');
const attempts = [
  () => fs.readFileSync('none.txt'), () => fs.readFileSync('data'), () => fs.statSync('data/hello.txt/x'),
  () => fs.mkdirSync('a/b'), () => fs.mkdirSync('data'), () => fs.rmdirSync('data'), () => fs.unlinkSync('data'),
  () => fs.renameSync('none', 'other'), () => fs.readdirSync('data/hello.txt'), () => fs.writeFileSync('a/b.txt', ''),
  () => fs.writeFileSync('data/hello.txt', '', { flag: 'wx' }), () => fs.copyFileSync('none', 'x'), () => fs.closeSync(999),
  () => fs.writeFileSync('x', 5), () => fs.readFileSync(), () => fs.readFile('x'), () => fs.readFileSync('x', 'utf99'),
  () => fs.accessSync('none'), () => fs.readFile('x', 'utf8'), () => fs.openSync('x', 'q'),
];
for (const attempt of attempts) {
  try { attempt(); } catch (error) { console.log(error.message, { ...error }); }
}
console.log(fs.statSync('none', { throwIfNoEntry: false }), fs.existsSync('data'), fs.existsSync());
