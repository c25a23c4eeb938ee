// runtimes: node
import fs from 'node:fs/promises';
import os from 'node:os';
const handle = await fs.open(`${await fs.mkdtemp(os.tmpdir() + '/parts-')}/all`, 'w');
for (const part of ['a', 'b']) await handle.write(part);
await handle.close();
console.log('closed');
