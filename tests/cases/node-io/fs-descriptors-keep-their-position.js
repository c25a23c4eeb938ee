// runtimes: node node10
const fs = require('fs');
fs.open('out.txt', 'w+', (error, fd) => {
  fs.write(fd, 'abcdef', (error, written, text) => {
    console.log(error, written, text);
    fs.writeSync(fd, Buffer.from('XYZ'), 1, 2, 2);
    fs.read(fd, Buffer.alloc(4), 0, 4, 1, (error, count, buffer) => {
      console.log(count, buffer.toString());
      fs.ftruncateSync(fd, 3);
      console.log(fs.fstatSync(fd).size, fs.readSync(fd, buffer, 0, 4, null));
      fs.close(fd, (...results) => console.log(results, fs.readFileSync('out.txt', 'utf8')));
    });
  });
});
