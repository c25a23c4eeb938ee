// runtimes: node
import { Readable } from 'node:stream';
import { createInterface } from 'node:readline';
const source = Readable.from(['a\nb', '\r', '\nc\n']).on('close', () => console.log('close'));
const lines = createInterface({ input: source, crlfDelay: Infinity });
for await (const line of lines) { console.log(line); if (line === 'b') break; }
console.log(source.destroyed, source.readableEnded);
const kept = Readable.from([1, 2, 3]);
for await (const item of kept.iterator({ destroyOnReturn: false })) { console.log(item); break; }
for await (const item of kept) { console.log(item); break; }
await kept.toArray().catch((error) => console.log(error.name, error.code));
