// runtimes: node
const { Readable, Writable, pipeline } = require('node:stream');

const pages = ['one', 'two'];
const source = new Readable({
  objectMode: true,
  read() {
    this.push(pages.shift() ?? null);
  },
});
const sink = new Writable({ objectMode: true, write(page, encoding, done) { console.log(page); done(); } });
pipeline(source, sink, () => console.log('all pages'));
