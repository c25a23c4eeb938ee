// runtimes: node node10
const zlib = require('zlib');
for (const text of ['', 'a'.repeat(1000), 'the quick brown fox '.repeat(100)]) {
  console.log(zlib.deflateSync(text).toString('hex'), zlib.gzipSync(text).length);
}
