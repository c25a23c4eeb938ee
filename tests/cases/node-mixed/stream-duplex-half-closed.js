// runtimes: node node10
const { Duplex } = require('stream');
const d = new Duplex({ allowHalfOpen: false, read() { this.push('r'); this.push(null); }, write(c, _, cb) { cb(); } });
for (const e of ['data', 'end', 'finish', 'close']) d.on(e, () => console.log(e, d.readable, d.writable));
