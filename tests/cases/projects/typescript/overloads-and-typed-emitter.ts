import { EventEmitter, once } from 'node:events';
import fs from 'fs';
import * as util from 'util';

interface Events { done: [size: number] }
declare interface Loader { on<K extends keyof Events>(name: K, listener: (...args: Events[K]) => void): this }
class Loader extends EventEmitter {
  declare size: number;
  static #count = 0;
  load(path: string): void;
  load(path: string, tries: number): void;
  load(this: Loader, path: string, _tries?: number) {
    Loader.#count++;
    util.promisify(fs.stat)(path).then((stat) => this.emit('done', stat.size));
  }
}
function assertNumber(value: unknown): asserts value is number {
  if (typeof value !== 'number') throw new TypeError('no number');
}

const loader = new Loader();
loader.load(__filename);
once(loader, 'done').then(([size]) => (assertNumber(size), console.log(`LOG loaded ${size > 0}`)));
Promise.resolve().then(() => console.log('LOG promise'));
process.nextTick(() => console.log('LOG tick'));
