// Watch the pool: four hashes take all four
// threads, so the quick stat has to wait.
const { pbkdf2 } = require('crypto');
const fs = require('fs');
const start = Date.now();

function done() {}
for (let i = 0; i < 4; i++) {
  pbkdf2('pw', 'salt', 2e4, 8, 'sha1', done);
}

fs.stat(__filename, function onStat() {
  const waited = Date.now() - start;
  console.log(`stat took ${waited} ms`);
});
