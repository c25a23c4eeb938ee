// runtimes: node
import { compose, Duplex, duplexPair, PassThrough, Readable, Transform, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
const watch = (name, stream) => ['finish', 'end', 'error', 'close'].reduce(
  (it, event) => it.on(event, (error) => console.log(name, event, error?.message ?? '')), stream);
const upper = () => new Transform({ transform: (chunk, _, done) => done(null, String(chunk).toUpperCase()) });
async function* twice(source) { for await (const chunk of source) yield `${chunk}${chunk}`; }
const pause = () => new Promise(setImmediate);
watch('both', compose(upper(), twice)).on('data', console.log).end('a');
await pause();
console.log(await Readable.from(['b', 'c']).compose(twice).toArray());
await finished(compose(Readable.from(['d']), async (source) => { for await (const it of source) console.log(it); }));
watch('failing', compose(new PassThrough(), new Writable({ write: (c, e, done) => done(new Error('no')) }))).write('e');
await pause();
const through = new PassThrough();
watch('joined', Duplex.from({ writable: through, readable: through.pipe(upper()) })).on('data', console.log).end('f');
await pause();
console.log(await Duplex.from(Promise.resolve('g')).toArray(), await Duplex.from(['h']).toArray());
const [left, right] = duplexPair();
watch('right', right).on('data', console.log);
watch('left', left).end('i');
