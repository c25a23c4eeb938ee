// runtimes: node
const { Stream } = require('stream');
const make = () => {
  const [source, sink] = [new Stream(), new Stream()];
  Object.assign(sink, { writable: true, write: (x) => console.log('write', x), end: () => console.log('end'), destroy: () => console.log('destroy') });
  source.pipe(sink);
  return [source, sink];
};
let [source, sink] = make();
source.emit('data', 1); source.emit('end'); source.emit('close'); source.emit('data', 2);
console.log(source.eventNames(), sink.eventNames());
[source, sink] = make();
sink.writable = false; source.emit('data', 3);
try { sink.emit('error', new Error('unheard')); } catch (error) { console.log('threw', error.message); }
source.emit('end');
[source, sink] = make();
source.on('error', (error) => console.log('heard', error.message)).emit('error', new Error('x'));
source.emit('data', 4);
const old = new Stream().on('error', (error) => console.log('old error', error.message)).on('close', () => console.log('old close'));
Stream.destroy(old, new Error('gone'));
console.log('script done');
