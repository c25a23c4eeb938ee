// runtimes: node
const readline = require('readline');
const { PassThrough, Readable } = require('stream');
const lines = readline.createInterface({ input: Readable.from(['one\r', '\ntw', 'o\n\nlast']) });
for (const type of ['line', 'pause', 'close']) lines.on(type, (line) => console.log(type, line));
setImmediate(async () => {
  const input = new PassThrough();
  const asker = require('readline/promises').createInterface({ input, output: process.stdout });
  asker.on('line', (line) => console.log('unasked', line));
  setImmediate(() => input.write('Ann\nextra\n'));
  console.log(await asker.question('Name? '));
  asker.close();
  await asker.question('Again? ').catch((error) => console.log(error.code));
});
