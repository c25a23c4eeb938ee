// runtimes: node
const { Writable } = require('node:stream');
const { once } = require('node:events');
const sink = new Writable({ highWaterMark: 2, write(chunk, encoding, done) { setTimeout(done, 5); } });
(async () => {
  for (const word of ['abc', 'def']) if (!sink.write(word)) await once(sink, 'drain');
  sink.end(() => console.log('finished'));
})();
