// runtimes: node node10
const zlib = require('zlib');
const gz = zlib.createGzip();
for (const e of ['finish', 'end', 'close']) gz.on(e, () => console.log(e));
gz.on('data', (c) => console.log('data', c.length));
gz.write('hello ', () => console.log('written'));
gz.end('world');
process.nextTick(() => console.log('tick'));
