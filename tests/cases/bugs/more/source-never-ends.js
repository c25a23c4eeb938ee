// runtimes: node
const { Readable, Writable, pipeline } = require('node:stream');

const pages = ['one', 'two'];
const source = new Readable({
  objectMode: true,
  read() {
    if (pages.length > 0) this.push(pages.shift());
  },
});
const sink = new Writable({ objectMode: true, write(page, encoding, done) { console.log(page); done(); } });
pipeline(source, sink, () => console.log('all pages'));
