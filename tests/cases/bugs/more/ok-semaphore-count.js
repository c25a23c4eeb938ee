// runtimes: node
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let active = 0;
const waiting = [];
async function limited(task) {
  while (active >= 2) await new Promise((resolve) => waiting.push(resolve));
  active++;
  try { return await task(); } finally { active--; waiting.shift()?.(); }
}
Promise.all([1, 2, 3, 4, 5].map((n) => limited(() => sleep(5 * n).then(() => n)))).then(console.log);
