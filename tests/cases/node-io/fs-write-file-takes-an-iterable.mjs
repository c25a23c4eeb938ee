// runtimes: node
import fs from 'node:fs/promises';
import { Readable } from 'node:stream';
await fs.writeFile('chunks.txt', ['a', Buffer.from('b')]);
await fs.appendFile('chunks.txt', Readable.from(['c', 'd']));
console.log(await fs.readFile('chunks.txt', 'utf8'));
await fs.unlink('chunks.txt');
