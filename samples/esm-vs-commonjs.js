// Watch the promise win, then run it with
// --module cjs: there the tick wins.
// loopscope: --module esm
process.nextTick(() => console.log('tick'));

Promise.resolve().then(() => {
  console.log('promise');
});

console.log('top level');
