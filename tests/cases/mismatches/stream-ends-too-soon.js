// runtimes: node
const { PassThrough, Writable, pipeline, finished } = require('stream');
const source = new PassThrough();
const sink = new Writable({ highWaterMark: 1, write(chunk, _, done) { console.log('write', `${chunk}`); setImmediate(done); } });
for (const [name, stream] of Object.entries({ source, sink })) {
  for (const event of ['close', 'error', 'finish', 'end', 'drain', 'unpipe', 'pause', 'resume']) stream.on(event, () => console.log(name, event));
}
finished(source, (error) => console.log('finished', error?.code));
pipeline(source, sink, (error) => console.log('pipeline', error?.code));
source.write('a');
source.write('b');
setImmediate(() => sink.destroy());
