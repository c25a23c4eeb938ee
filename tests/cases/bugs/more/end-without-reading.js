// runtimes: node
const { PassThrough } = require('node:stream');

const upload = new PassThrough();
upload.on('end', () => console.log('upload received'));
upload.end('some bytes');
console.log('sent');
