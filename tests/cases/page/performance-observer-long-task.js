// runtimes: browser
new PerformanceObserver((list) => console.log('marks', list.getEntries().map((e) => e.name).join())).observe({ entryTypes: ['mark'] });
performance.mark('a'); performance.mark('b');
queueMicrotask(() => console.log('microtask'));
setTimeout(() => {
  new PerformanceObserver((list) => console.log(list.getEntries()[0].entryType, list.getEntries()[0].duration >= 50)).observe({ type: 'longtask' });
  setTimeout(() => { const end = Date.now() + 80; while (Date.now() < end); console.log('long task ends'); }, 20);
}, 100);
