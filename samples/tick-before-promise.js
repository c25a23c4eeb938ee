// Watch two queues: nextTick empties first,
// though the promise was queued earlier.
Promise.resolve().then(function first() {
  console.log('promise 1');
  process.nextTick(() => console.log('tick 3'));
});
queueMicrotask(() => console.log('promise 2'));

process.nextTick(function tick() {
  console.log('tick 1');
  process.nextTick(() => console.log('tick 2'));
});

console.log('script');
