// runtimes: node
const { Writable } = require('stream');
const sink = new Writable({
  writev(chunks, done) { console.log('writev', chunks.length); queueMicrotask(done); },
  final(done) { console.log('final'); setTimeout(done, 5); },
  construct(done) { console.log('construct'); setImmediate(done); },
});
sink.on('error', (error) => console.log('error', error.code)).on('close', () => console.log('close'));
sink.cork();
sink.write('a', (error) => console.log('a', error?.code));
sink.write('b', (error) => console.log('b', error?.code));
sink.end('c', (error) => console.log('end', error?.code));
sink.end((error) => console.log('end again', error?.code));
sink.write('d', (error) => console.log('d', error?.code));
console.log(sink.writableLength, sink.writableCorked, sink.writableEnded);
