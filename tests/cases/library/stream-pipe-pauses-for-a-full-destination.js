// runtimes: node node10
const { Readable, Transform, Writable, pipeline } = require('stream');
let next = 0;
const source = new Readable({ objectMode: true, highWaterMark: 1, read() { console.log('read'); this.push(next < 4 ? ++next : null); } });
const double = new Transform({ objectMode: true, highWaterMark: 1, transform: (n, _, done) => done(null, n * 2), flush: (done) => done(null, 'last') });
const sink = new Writable({ objectMode: true, highWaterMark: 1, write(n, _, done) { console.log('write', n); setImmediate(done); } });
for (const [name, stream] of Object.entries({ source, double, sink })) {
  for (const type of ['pause', 'drain', 'end', 'finish', 'close']) stream.on(type, () => console.log(name, type));
}
pipeline(source, double, sink, (error) => console.log('pipeline', error));
