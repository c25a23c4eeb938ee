// runtimes: node
const { Writable } = require('node:stream');
const save = (row) => (row === 2 ? Promise.reject(new Error('duplicate')) : Promise.resolve());
const sink = new Writable({
  objectMode: true,
  write(row, encoding, done) {
    save(row)
      .then(() => done())
      .catch((error) => console.log(error.message));
  },
});
[1, 2, 3].forEach((row) => sink.write(row));
sink.end(() => console.log('all saved'));
