// runtimes: node
const count = () => performance.nodeTiming.uvMetricsInfo.loopCount;
console.log(count());
setImmediate(() => { console.log(count()); setImmediate(() => console.log(count())); });
