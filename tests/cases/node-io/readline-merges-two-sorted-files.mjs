// runtimes: node
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'x-'));
function lines(name, numbers) {
  fs.writeFileSync(path.join(dir, name), numbers.join('\n') + '\n');
  return readline.createInterface({ input: fs.createReadStream(path.join(dir, name)) })[Symbol.asyncIterator]();
}
const a = lines('a', [1, 4, 9, 16, 25, 100]), b = lines('b', [2, 3, 5, 7, 11, 13, 17]);
let [x, y] = await Promise.all([a.next(), b.next()]);
const merged = [];
while (!x.done || !y.done) {
  if (y.done || (!x.done && +x.value <= +y.value)) { merged.push(+x.value); x = await a.next(); }
  else { merged.push(+y.value); y = await b.next(); }
}
console.log(merged, x);
fs.rmSync(dir, { recursive: true });
