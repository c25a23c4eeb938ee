// runtimes: node
import { open } from 'node:fs/promises';
const file = await open('data/lines.txt');
file.on('close', () => console.log('handle closed'));
for await (const line of file.readLines()) { console.log('>', line); process.nextTick(() => console.log('tick')); }
console.log('after', file.fd > 0);
await using other = await open('data/hello.txt');
for await (const chunk of other.readableWebStream()) console.log(Buffer.from(chunk).toString().trim());
