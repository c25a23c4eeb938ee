// runtimes: node
const fs = require('fs');
fs.writeFileSync('w.txt', '');
const watcher = fs.watch('w.txt', (type, name) => { console.log(type, name); watcher.close(); });
watcher.on('close', () => console.log('closed'));
setTimeout(() => fs.appendFileSync('w.txt', 'x'), 10);
