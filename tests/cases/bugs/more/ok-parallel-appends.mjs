// runtimes: node
import { appendFile, mkdtemp, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
const file = `${await mkdtemp(`${tmpdir()}/log-`)}/app.log`;
await Promise.all(['a', 'b', 'c'].map((line) => appendFile(file, `${line}\n`)));
console.log((await readFile(file, 'utf8')).length);
