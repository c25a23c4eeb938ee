// runtimes: node
let left = 1_000_000;
(function again() {
  if (--left > 0) process.nextTick(again);
  else console.log('done');
})();
