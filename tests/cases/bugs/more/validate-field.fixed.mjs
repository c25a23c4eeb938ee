// runtimes: node
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
const isFree = (name) => sleep(name.length === 2 ? 80 : 15, name !== 'ot');
class Field extends EventEmitter {
  #error = null;
  #run = 0;
  constructor() {
    super();
    this.on('input', async (name) => {
      const run = ++this.#run;
      const free = await isFree(name);
      if (run !== this.#run) return;
      this.#error = free ? null : 'taken';
    });
  }
  get error() { return this.#error; }
}
const field = new Field();
for (const name of ['ot', 'otter']) { field.emit('input', name); await sleep(15); }
await sleep(100);
console.log(field.error);
