// runtimes: node
import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
const user = new AsyncLocalStorage();
function limit() {
  const queue = [];
  let busy = false;
  const next = () => {
    if (busy || !queue.length) return;
    busy = true;
    const { task, resolve } = queue.shift();
    task().then(resolve).finally(() => { busy = false; next(); });
  };
  return (task) => new Promise((resolve) => { queue.push({ task: AsyncLocalStorage.bind(task), resolve }); next(); });
}
const one = limit();
async function charge() { await sleep(5); console.log(`charging ${user.getStore()}`); }
await Promise.all(['a', 'b'].map((name) => user.run(name, () => one(() => charge()))));
