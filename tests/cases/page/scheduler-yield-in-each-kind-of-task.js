// runtimes: browser
const run = (name) => async () => {
  scheduler.postTask(() => console.log(name, 'blocking'), { priority: 'user-blocking' });
  scheduler.postTask(() => console.log(name, 'background'), { priority: 'background' });
  setTimeout(() => console.log(name, 'timer'));
  await null;
  await scheduler.yield();
  console.log(name, 'continues');
};
setTimeout(run('timer'), 50);
scheduler.postTask(run('urgent'), { priority: 'user-blocking', delay: 100 });
setTimeout(() => requestIdleCallback(run('idle')), 150);
scheduler.postTask(async () => { await new Promise((r) => setTimeout(r)); await run('after a timer')(); }, { priority: 'background', delay: 250 });
scheduler.postTask(() => { setTimeout(run('timer of background')); }, { priority: 'background', delay: 300 });
