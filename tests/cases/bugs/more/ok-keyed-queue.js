// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const tails = new Map();
const counts = new Map();
function serial(key, task) {
  const run = (tails.get(key) ?? Promise.resolve()).then(task);
  tails.set(key, run);
  return run.finally(() => { if (tails.get(key) === run) tails.delete(key); });
}
const bump = (key) => serial(key, async () => { const n = counts.get(key) ?? 0; await sleep(10); counts.set(key, n + 1); });
Promise.all(['a', 'a', 'b', 'a'].map(bump)).then(() => console.log([...counts]));
