// Watch the ring: from poll, the check phase
// always comes before the timers.
const fs = require('fs');

fs.readFile(__filename, function onRead() {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
  console.log('file read');
});
