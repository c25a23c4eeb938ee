// runtimes: browser
onunhandledrejection = (e) => console.log('unhandled', e.reason);
setTimeout(() => {
  requestAnimationFrame(() => { Promise.reject('frame'); });
  requestAnimationFrame(() => { setTimeout(() => { console.log('timer'); scheduler.postTask(() => { throw 'task'; }); Promise.all([Promise.reject('a'), Promise.reject('b')]); }); });
}, 50);
