// runtimes: node node10
const fs = require('fs');
fs.writeFileSync('real.txt', 'hi');
fs.symlink('real.txt', 'link.txt', (e) => {
  console.log(e, fs.readlinkSync('link.txt'), fs.lstatSync('link.txt').isSymbolicLink(), fs.readFileSync('link.txt', 'utf8'));
  fs.chmod('real.txt', 0o600, () => console.log((fs.statSync('real.txt').mode & 0o777).toString(8)));
});
