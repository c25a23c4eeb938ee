// Put before a program, this holds the thread now and then, just before or after a call that
// schedules or prints. It adds no task and no microtask.
{
  const LONGEST_MS = 32;
  const stall = () => {
    if (Math.random() > 0.1) return;
    const ms = LONGEST_MS ** Math.random();
    if (typeof process === 'object') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    else for (const until = performance.now() + ms; performance.now() < until;);
  };
  const top = typeof global === 'object' ? global : globalThis;
  /** @type {[any, string[]][]} */
  const calls = [
    [top, ['setTimeout', 'setInterval', 'setImmediate', 'clearTimeout', 'requestAnimationFrame']],
    [console, ['log']],
    typeof process === 'object' ? [require('fs'), ['stat', 'readFile']] : [top, ['postMessage', 'requestIdleCallback']],
  ];
  for (const [owner, names] of calls) {
    for (const name of names.filter((it) => it in owner)) {
      const call = owner[name].bind(owner);
      owner[name] = (...values) => {
        stall();
        const result = call(...values);
        stall();
        return result;
      };
    }
  }
}
