// runtimes: node
const fs = require('fs');
const os = require('os');
const path = require('path');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'x-'));
fs.mkdirSync(path.join(dir, 'src'));
fs.copyFileSync('data/lines.txt', path.join(dir, 'src/lines'));
fs.cpSync(path.join(dir, 'src'), path.join(dir, 'dest'), { recursive: true });
const copy = path.join(dir, 'dest/lines');
fs.chmod(copy, 0o600, () => fs.utimes(copy, 86400, new Date('2001-02-03T04:05:06Z'), () => {
  const { mode, size, mtime, atimeMs } = fs.statSync(copy);
  console.log((mode & 0o777).toString(8), size, mtime, atimeMs);
}));
