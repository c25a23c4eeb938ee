// runtimes: node node10
const fs = require('fs');
const input = fs.createReadStream('data/lines.txt', { highWaterMark: 5, encoding: 'utf8', start: 1, end: 11 });
for (const event of ['open', 'ready', 'data', 'end', 'close']) input.on(event, (it) => console.log(event, event === 'data' ? JSON.stringify(it) : ''));
input.on('close', () => {
  const output = fs.createWriteStream('out.txt', { highWaterMark: 2 });
  for (const event of ['open', 'ready', 'drain', 'finish', 'close']) output.on(event, () => console.log('out', event));
  console.log(output.write('abc', () => console.log('written')));
  output.once('drain', () => output.end('d', () => console.log('ended', output.bytesWritten)));
});
