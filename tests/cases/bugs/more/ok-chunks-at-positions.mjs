// runtimes: node
import fs from 'node:fs/promises';
import os from 'node:os';
const file = `${await fs.mkdtemp(os.tmpdir() + '/chunks-')}/all`;
const handle = await fs.open(file, 'w');
await Promise.all(['ab', 'cd'].map((part, index) => handle.write(Buffer.from(part), 0, 2, index * 2)));
await handle.close();
console.log(await fs.readFile(file, 'utf8'));
