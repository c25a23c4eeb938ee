// runtimes: browser
setTimeout(() => {
  let n = 0;
  const work = () => { console.log('idle', ++n); setTimeout(() => console.log('timer', n)); if (n < 3) requestIdleCallback(work); };
  requestIdleCallback(work); requestIdleCallback(() => console.log('other idle'));
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
}, 60);
