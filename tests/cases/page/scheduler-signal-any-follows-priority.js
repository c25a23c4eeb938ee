// runtimes: browser
const parent = new TaskController({ priority: 'background' });
const child = TaskSignal.any([], { priority: parent.signal });
child.onprioritychange = (e) => console.log('child', e.previousPriority, '->', child.priority);
parent.signal.onprioritychange = (e) => console.log('parent', e.previousPriority, e.constructor.name);
scheduler.postTask(() => console.log('plain'));
scheduler.postTask(() => console.log('child task'), { signal: child });
parent.setPriority('user-blocking');
