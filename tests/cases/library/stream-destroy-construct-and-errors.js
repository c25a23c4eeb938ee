// runtimes: node
const { Duplex, Writable, finished } = require('stream');
const watch = (name, stream) => ['finish', 'end', 'drain', 'close', 'error'].reduce((s, type) => s.on(type, (e) => console.log(name, type, e?.code ?? e?.message ?? '')), stream);
const scenes = [
  () => {
    const slow = watch('slow', new Writable({ construct: (done) => process.nextTick(done), write(chunk, _, done) { console.log(`write ${chunk}`); done(); } }));
    slow.cork();
    slow.write('a');
    slow.end('b', (error) => console.log('ended', error.code));
    slow.write('late', (error) => console.log('late', error.code));
  },
  () => {
    const broken = watch('broken', new Writable({ write: (chunk, _, done) => done(new Error('disk')) }));
    console.log(broken.write('a', (error) => console.log('first', error.message)), broken.write('b', (error) => console.log('second', error.message)));
    finished(broken, (error) => console.log('finished', error.message));
  },
  () => {
    for (const objectMode of [true, false]) watch(`objectMode ${objectMode}`, new Writable({ objectMode, write: (chunk, _, done) => done() })).end('a');
  },
  async () => {
    const both = watch('duplex', new Duplex({ read() {}, write: (chunk, _, done) => setImmediate(done) }));
    both.push('a');
    both.push(null);
    both.end('b');
    for await (const chunk of both) console.log(`read ${chunk}`);
  },
];
scenes.forEach((scene, i) => setTimeout(scene, 20 * i));
