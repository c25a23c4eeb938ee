// runtimes: node
const { Readable, Transform, Writable } = require('stream');
const { pipeline } = require('stream/promises');
const watch = (name, stream) => ['error', 'close', 'end', 'finish'].reduce((it, event) => it.on(event, () => console.log(name, event)), stream);
const upper = new Transform({ transform: (chunk, _, done) => done(null, `${chunk}`.toUpperCase()), flush: (done) => done(new Error('flush')) });
pipeline(watch('source', Readable.from(['a', 'b'])), watch('upper', upper), watch('sink', new Writable({ write: (chunk, _, done) => done(void console.log(`${chunk}`)) })))
  .catch((error) => console.log('caught', error.message));
