// runtimes: browser
setTimeout(() => {
setTimeout(() => console.log('timer 10'), 10);
scheduler.postTask(() => console.log('task 20'), { delay: 20 });
setTimeout(() => console.log('timer 30'), 30);
scheduler.postTask(() => console.log('task 5'), { delay: 5 });
scheduler.postTask(() => console.log('blocking 40'), { delay: 40, priority: 'user-blocking' });
scheduler.postTask(() => console.log('background 1'), { delay: 1, priority: 'background' });
const end = performance.now() + 60; while (performance.now() < end);
scheduler.postTask(() => console.log('task 0')); setTimeout(() => console.log('timer 0'));
}, 50);
