// Watch poll: its callback holds the thread,
// so the 10 ms timer falls overdue.
// loopscope: --io-ms 2
const fs = require('fs');
const start = Date.now();

setTimeout(function report() {
  const waited = Date.now() - start;
  console.log(`timer ran after ${waited} ms`);
}, 10);

fs.readFile(__filename, function onRead() {
  const begin = Date.now();
  console.log('file read, busy for 20 ms');
  while (Date.now() - begin < 20);
});
