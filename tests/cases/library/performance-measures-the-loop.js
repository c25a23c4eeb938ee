// runtimes: node
const { monitorEventLoopDelay, performance, PerformanceObserver } = require('perf_hooks');
console.log(performance.eventLoopUtilization(), performance.nodeTiming.loopStart);
const delay = monitorEventLoopDelay({ resolution: 10 });
console.log(delay.enable(), delay.enable(), delay.count, delay.max);
new PerformanceObserver((list) => console.log(list.getEntries().map((it) => [it.name, it.duration > 90]))).observe({ type: 'function' });
const spin = performance.timerify(function spin() {
  for (const end = Date.now() + 100; Date.now() < end; );
});
setTimeout(() => {
  const before = performance.eventLoopUtilization();
  spin();
  console.log(performance.eventLoopUtilization(before).utilization);
  setTimeout(() => console.log(delay.disable(), delay.max > 9e7, delay.min < 5e7), 50);
}, 80);
