// runtimes: browser
setTimeout(() => {
  const controller = new TaskController({ priority: 'user-blocking' }), stop = new AbortController();
  const signal = TaskSignal.any([stop.signal], { priority: controller.signal });
  scheduler.postTask(() => console.log('plain'));
  scheduler.postTask(async () => { console.log('start', signal.priority); controller.setPriority('background'); await scheduler.yield(); console.log('resumed', signal.priority); const next = scheduler.yield(); stop.abort('stop'); await next.catch((e) => console.log('caught', e)); }, { signal });
  scheduler.postTask(() => console.log('delayed'), { delay: 40 });
}, 50);
