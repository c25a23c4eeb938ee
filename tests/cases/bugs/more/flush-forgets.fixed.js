// runtimes: node
const { Transform, Readable, PassThrough, pipeline } = require('node:stream');

class Sum extends Transform {
  total = 0;
  _transform(chunk, encoding, next) { this.total += chunk.length; next(); }
  _flush(next) {
    this.push(`${this.total}`);
    next();
  }
}
const out = new PassThrough().on('data', (text) => console.log(`${text}`));
pipeline(Readable.from(['ab', 'cde']), new Sum(), out, () => console.log('done'));
