// runtimes: node
import { AsyncLocalStorage } from 'node:async_hooks';

const user = new AsyncLocalStorage<string>();
const tasks = new Map<string, { run: () => void }>();

function schedule(name: string) {
  const run = () => console.log(`${name} for ${user.getStore()}`);
  tasks.set(name, { run });
}

setTimeout(() => tasks.forEach((task) => task.run()), 20);
user.run('otter', () => schedule('export'));
