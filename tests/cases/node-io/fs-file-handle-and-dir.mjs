// runtimes: node
import { open, opendir, readFile, writeFile } from 'node:fs/promises';
const handle = await open('out.txt', 'w+');
console.log(await handle.write('line 1\nline 2\n'));
console.log(await handle.read(Buffer.alloc(4), 0, 4, 0), (await handle.stat()).size);
await handle.close();
await handle.stat().catch((error) => console.log(error.code));
for await (const line of (await open('out.txt')).readLines()) console.log(line);
const names = [];
for await (const entry of await opendir('data')) names.push(entry.name);
console.log(names.sort());
const controller = new AbortController();
const reading = readFile('out.txt', { signal: controller.signal });
controller.abort();
await reading.catch((error) => console.log(error.name));
console.log(await writeFile('out.txt', 'ff', 'hex'), await readFile(new URL('out.txt', import.meta.url)));
