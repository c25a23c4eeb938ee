// runtimes: node
const now = () => Date.now();
const waits = {
  date(ms) { const start = new Date(); while (new Date() - start < ms) {} },
  getTime(ms) { const end = new Date().getTime() + ms; while (new Date().getTime() < end) continue; },
  helper(ms) { const end = now() + ms; while (now() < end); },
  hrtime(ms) { const end = process.hrtime.bigint() + BigInt(ms * 1e6); while (process.hrtime.bigint() < end); },
  leaving(ms) { const start = performance.now(); for (;;) { const spent = performance.now() - start; if (spent >= ms) return; } },
  flag(ms) { let done = false; const start = Date.now(); while (!done) if (Date.now() - start >= ms) done = true; },
  wasteful(ms) { const end = Date.now() + ms; while (Date.now() < end) Math.sqrt(Math.random()); },
};
for (const [name, wait] of Object.entries(waits)) {
  const begin = Date.now();
  wait(400);
  console.log(name, Math.round((Date.now() - begin) / 400));
}
