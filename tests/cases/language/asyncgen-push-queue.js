// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
function channel() { const values = [], waiting = []; return { push(v) { waiting.length ? waiting.shift()({ value: v, done: false }) : values.push(v); },
  [Symbol.asyncIterator]() { return this; }, next() { return values.length ? Promise.resolve({ value: values.shift(), done: false }) : new Promise((r) => waiting.push(r)); }, return() { console.log('return'); return { done: true }; } }; }
const c = channel();
(async () => { for await (const v of c) { console.log('got', v); if (v === 3) break; } console.log('left'); })();
c.push(1); c.push(2); c.push(3);
ticks(12);
