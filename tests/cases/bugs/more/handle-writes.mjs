// runtimes: node
import fs from 'node:fs/promises';
import os from 'node:os';
const handle = await fs.open(`${await fs.mkdtemp(os.tmpdir() + '/parts-')}/all`, 'w');
await Promise.all(['a', 'b'].map((part) => handle.write(part)));
await handle.close();
console.log('closed');
