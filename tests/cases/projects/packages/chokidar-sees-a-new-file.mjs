import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import chokidar from 'chokidar';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'watched-'));
const watcher = chokidar.watch(folder).on('ready', () => {
  console.log('LOG ready');
  fs.writeFileSync(path.join(folder, 'a.txt'), 'a');
});
watcher.on('add', async (file) => {
  console.log(`LOG added ${path.basename(file)}`);
  await watcher.close();
  fs.rmSync(folder, { recursive: true });
});
