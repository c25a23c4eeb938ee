// runtimes: browser
setTimeout(() => {
  setTimeout(() => console.log('timer 1'));
  AbortSignal.timeout(0).onabort = (e) => { console.log('abort', e.target.reason.name); queueMicrotask(() => console.log('microtask')); };
  setTimeout(() => console.log('timer 2'));
}, 50);
