// runtimes: node
const gzip = require('zlib').createGzip();
for (const event of ['data', 'end', 'finish', 'close']) gzip.on(event, () => console.log(event));
gzip.write('first', () => console.log('written'));
gzip.end('last');
