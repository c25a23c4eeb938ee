// runtimes: node
import fs from 'node:fs/promises';
import path from 'node:path';
console.log(path.basename(await fs.mkdir('a/b/c', { recursive: true })), await fs.mkdir('a/b', { recursive: true }));
for (const f of [() => fs.rmdir('a'), () => fs.rm('a'), () => fs.rm('zz'), () => fs.cp('a', 'b'), () => fs.copyFile('data/hello.txt', 'data/lines.txt', fs.constants.COPYFILE_EXCL), () => fs.readdir('data/hello.txt')]) await f().catch((e) => console.log(e.code, e.message));
