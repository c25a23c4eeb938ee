// runtimes: node
const [left, right] = ReadableStream.from(['a', 'b']).tee();
const failing = new WritableStream({ write(chunk) { throw new Error(`no ${chunk}`); } });
const packed = right.pipeThrough(new TextEncoderStream()).pipeThrough(new CompressionStream('gzip'));
left.pipeTo(failing).catch((error) => console.log(error.message, failing));
console.log(await new Response(packed.pipeThrough(new DecompressionStream('gzip'))).text());
const writer = new WritableStream({ write: console.log, abort: (reason) => console.log('abort', reason) }).getWriter();
await writer.write('first');
writer.write('in flight').then(() => console.log('written'));
writer.write('queued').catch((reason) => console.log('dropped', reason));
await writer.abort('enough');
console.log(writer.desiredSize);
