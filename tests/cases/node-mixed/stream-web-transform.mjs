// runtimes: node
const up = new TransformStream({ transform(c, ctl) { console.log('transform', c); ctl.enqueue(c.toUpperCase()); }, flush() { console.log('flush'); } });
const sink = new WritableStream({ write(c) { console.log('write', c); }, close() { console.log('close'); } });
let p = Promise.resolve(); for (let i = 0; i < 25; i++) p = p.then(() => console.log(i));
await ReadableStream.from(['a', 'b']).pipeThrough(up).pipeTo(sink);
console.log('done');
