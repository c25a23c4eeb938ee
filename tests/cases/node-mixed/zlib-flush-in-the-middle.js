// runtimes: node
const zlib = require('zlib');
const gz = zlib.createGzip(), un = zlib.createGunzip();
gz.pipe(un).on('data', (c) => console.log('got', String(c))).on('end', () => console.log('end'));
gz.write('first');
gz.flush(() => { console.log('flushed'); setTimeout(() => gz.end('second'), 30); });
