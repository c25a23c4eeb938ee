// runtimes: browser
const cs = ['a', 'b', 'c'].map((n) => { const c = new TaskController(); scheduler.postTask(() => console.log(n, c.signal.priority), { signal: c.signal }).catch((e) => console.log(n, e)); return c; });
setTimeout(() => console.log('timer')); cs[0].setPriority('background'); cs[2].setPriority('user-blocking'); cs[1].abort('gone');
console.log(cs[0].signal instanceof AbortSignal, String(cs[0]), typeof TaskPriorityChangeEvent);
