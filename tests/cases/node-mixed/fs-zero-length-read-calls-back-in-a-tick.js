// runtimes: node node10
const fs = require('fs');
const fd = fs.openSync('data/hello.txt', 'r');
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick before'));
fs.read(fd, Buffer.alloc(4), 0, 0, 0, (error, count) => {
  console.log('read', error, count);
  fs.closeSync(fd);
});
process.nextTick(() => console.log('tick after'));
