// Watch the ring: task, then microtasks, then
// a chance to render, then the next task.
setTimeout(() => alert('timeout'), 0);

Promise.resolve().then(() => alert('promise'));

alert('script');
