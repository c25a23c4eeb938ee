// runtimes: node node10
let count = 0;
const interval = setInterval(() => {
  const n = ++count;
  console.log('interval', n);
  setImmediate(() => console.log('  immediate', n));
  process.nextTick(() => console.log('  tick', n));
  if (n === 3) clearInterval(interval);
  const end = Date.now() + 35;
  while (Date.now() < end);
}, 15);
