// runtimes: node
const { Readable } = require('stream');
const source = new Readable({ read() {} });
const euro = Buffer.from('€!');
source.push(euro.subarray(0, 1));
source.setEncoding('utf8');
source.once('readable', () => {
  const head = source.read(1);
  console.log('head', head);
  source.unshift(head);
  source.on('data', (text) => console.log('data', text)).on('end', () => console.log('end', source.readableDidRead));
});
setImmediate(() => { source.push(euro.subarray(1)); source.push(null); });
Readable.from([1, 2, 3]).map(async (x) => x * 2, { concurrency: 2 }).drop(1).toArray().then(console.log);
