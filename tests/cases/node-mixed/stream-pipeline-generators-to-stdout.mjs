// runtimes: node
import { pipeline } from 'node:stream/promises';
import { createReadStream } from 'node:fs';
await pipeline(createReadStream('data/lines.txt'), async function* (src) { for await (const c of src) yield String(c).toUpperCase(); }, process.stdout);
console.log('still printing?');
