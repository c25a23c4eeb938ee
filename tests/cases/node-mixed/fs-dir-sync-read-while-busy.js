// runtimes: node
const dir = require('fs').opendirSync('data');
dir.read().then(() => {
  console.log(dir.readSync() !== null);
  dir.closeSync();
});
try { dir.readSync(); } catch (busy) { console.log(busy.code); }
