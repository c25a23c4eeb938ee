// runtimes: node
import { appendFile, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';

const file = `${await mkdtemp(`${tmpdir()}/rows-`)}/rows.csv`;
await writeFile(file, 'name\n');
await appendFile(file, 'otter\n');
console.log('written');
