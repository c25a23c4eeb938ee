// runtimes: node
import { appendFile, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';

const file = `${await mkdtemp(`${tmpdir()}/rows-`)}/rows.csv`;
await Promise.all([writeFile(file, 'name\n'), appendFile(file, 'otter\n')]);
console.log('written');
