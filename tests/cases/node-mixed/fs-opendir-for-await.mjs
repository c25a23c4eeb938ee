// runtimes: node
import fs from 'node:fs';
const names = [];
for await (const entry of await fs.promises.opendir('data')) names.push(entry.name);
console.log(names.sort());
fs.mkdirSync('a/b', { recursive: true }); fs.writeFileSync('a/b/c.txt', '');
console.log(fs.readdirSync('a', { recursive: true }), fs.readdirSync('a', { withFileTypes: true }));
console.log(await Array.fromAsync(fs.promises.glob('a/**/*.txt')));
