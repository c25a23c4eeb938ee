// runtimes: node node10
const { Writable } = require('stream');
new Writable({ write(c, e, cb) { cb(); try { cb(); } catch (x) { console.log('thrown', x.code); } } }).on('error', (e) => console.log('event', e.code)).write('a');
