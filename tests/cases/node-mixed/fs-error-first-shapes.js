// runtimes: node node10
const fs = require('fs');
fs.mkdir('data', (e) => { console.log(e.code, e.syscall, e.message);
  fs.rmdir('data', (e) => { console.log(e.message);
    fs.readFile('data', (e) => { console.log(e.message);
      fs.rename('nope', 'x', (e) => { console.log(e.message, e.dest);
        fs.writeFile('no/where', '', (...a) => { console.log(a.length, a[0].message);
          fs.unlink('data', (e) => console.log(e.code)); }); }); }); }); });
