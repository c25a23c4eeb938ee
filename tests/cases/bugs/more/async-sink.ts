// runtimes: node
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

class Inserter extends Writable {
  constructor() { super({ objectMode: true }); }
  async _write(row: number, _encoding: string, done: () => void) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    console.log('stored', row);
  }
}

pipeline(Readable.from([1, 2, 3]), new Inserter()).then(() => console.log('imported'));
