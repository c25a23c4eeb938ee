// runtimes: node
const { PerformanceObserver, performance } = require('perf_hooks');
new PerformanceObserver((list, observer) => {
  console.log(list.getEntries().map(({ entryType, name }) => `${entryType} ${name}`));
  observer.disconnect();
}).observe({ entryTypes: ['mark', 'measure'] });
setImmediate(() => console.log('immediate before'));
performance.mark('a', { startTime: 1 });
performance.mark('b', { startTime: 4 });
console.log(performance.measure('a to b', 'a', 'b'));
setImmediate(() => console.log('immediate after'));
performance.clearMarks('a');
console.log(performance.getEntriesByType('mark').length, performance.getEntriesByName('a to b')[0].duration);
