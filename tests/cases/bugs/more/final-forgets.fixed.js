// runtimes: node
const { Writable, finished } = require('node:stream');
const batch = [];
const sink = new Writable({
  write(chunk, encoding, next) { batch.push(`${chunk}`); next(); },
  final(next) {
    setTimeout(() => {
      console.log(batch.join());
      next();
    }, 5);
  },
});
finished(sink, () => console.log('closed'));
sink.end('a');
