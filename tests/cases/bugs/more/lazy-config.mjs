// runtimes: node
import { setTimeout as sleep } from 'node:timers/promises';
let loads = 0;
const loader = {
  async load() { loads++; await sleep(20); return { debug: false }; },
  async get() {
    return (this.config ??= await this.load());
  },
};

await Promise.all([loader.get(), loader.get()]);
console.log(loads);
