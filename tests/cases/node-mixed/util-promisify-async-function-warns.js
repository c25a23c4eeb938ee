// runtimes: node
process.on('warning', (w) => console.log(w.name, w.code, w.message));
require('util').promisify(async (cb) => cb(null, 1))().then(console.log);
