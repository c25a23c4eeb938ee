// runtimes: node
const { PassThrough, Writable } = require('node:stream');
const log = new PassThrough();
log.pipe(new Writable({ write(chunk, encoding, done) { console.log(`${chunk}`); done(); } }));
log.write('hello');
const spare = new PassThrough();
spare.write('kept for later');
