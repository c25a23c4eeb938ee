import { Readable } from 'node:stream';
import through2 from 'through2';

const slow = through2.obj((n, _, done) => setTimeout(done, 5, null, n * 2), (done) => done(null, 'flushed'));
Readable.from([1, 2]).pipe(slow).on('data', (n) => console.log(`LOG ${n}`)).on('end', () => console.log('LOG end'));
