// runtimes: node
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';

const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'count-'));
const file = path.join(folder, 'count.json');
await fs.writeFile(file, '{"runs":0}');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function bump(ms) {
  const data = JSON.parse(await fs.readFile(file, 'utf8'));
  await sleep(ms);
  data.runs++;
  await fs.writeFile(file, JSON.stringify(data));
}

await bump(20);
await bump(60);
console.log(await fs.readFile(file, 'utf8'));
await fs.rm(folder, { recursive: true });
