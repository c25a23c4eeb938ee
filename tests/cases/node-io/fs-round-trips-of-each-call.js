// runtimes: node node10
const fs = require('fs');
fs.writeFileSync('big.bin', Buffer.alloc(20000));
const calls = {
  missing: (done) => fs.readFile('none', done),
  folder: (done) => fs.readFile('data', done),
  big: (done) => fs.readFile('big.bin', done),
  append: (done) => fs.appendFile('out.txt', 'x', done),
  truncate: (done) => fs.truncate('out.txt', 0, done),
  promised: (done) => fs.promises.readFile('data/hello.txt').then(done),
  promisedWrite: (done) => fs.promises.writeFile('out.txt', 'x').then(done),
  writeStream: (done) => fs.createWriteStream('out.txt').on('close', done).end('x'),
  gzip: (done) => require('zlib').gzip('x', done),
};
(function next(names) {
  if (names.length === 0) return;
  let turns = 0, isDone = false;
  calls[names[0]](() => { isDone = true; console.log(names[0], turns); });
  setImmediate(function turn() {
    if (isDone) return next(names.slice(1));
    turns++;
    for (const end = Date.now() + 30; Date.now() < end; );
    setImmediate(turn);
  });
  for (const end = Date.now() + 30; Date.now() < end; );
})(Object.keys(calls));
