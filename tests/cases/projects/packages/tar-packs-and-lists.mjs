import * as tar from 'tar';

const packed = tar.create({ gzip: true, cwd: import.meta.dirname }, ['tar-packs-and-lists.mjs']);
console.log('LOG packing');
for await (const entry of tar.entries(packed)) console.log(`LOG entry ${entry.path}`);
console.log('LOG listed');
