// runtimes: node
import { Readable, Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
const double = new Transform({ objectMode: true, transform: (n, _, done) => done(null, n * 2) });
pipeline(Readable.from(Array.from({ length: 60 }, (_, n) => n)), double).then(() => console.log('done'));
console.log('started');
