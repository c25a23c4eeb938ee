// runtimes: node
const fs = require('fs/promises');
fs.open('data/hello.txt').then((h) => { h.readFile('utf8').then((t) => console.log('read', t.length), (e) => console.log(e.code)); h.close().then(() => console.log('closed')); });
