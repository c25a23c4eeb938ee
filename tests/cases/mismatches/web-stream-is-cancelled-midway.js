// runtimes: node browser
const source = new ReadableStream({ pull: (c) => c.enqueue(1), cancel: (why) => console.log('cancel', why.message) });
let count = 0;
const sink = new WritableStream({ write() { if (++count === 2) throw new Error('full'); }, abort: () => console.log('abort') });
const piped = source.pipeTo(sink);
try { source.getReader(); } catch (error) { console.log(error.name); }
piped.catch((error) => console.log('rejected', error.message, source.locked, sink.locked));
