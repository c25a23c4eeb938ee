// Watch the promises, then switch to node10:
// there they wait for both immediates.
setImmediate(function first() {
  console.log('immediate 1');
  Promise.resolve().then(() => {
    console.log('promise 1');
  });
});

setImmediate(function second() {
  console.log('immediate 2');
  Promise.resolve().then(() => {
    console.log('promise 2');
  });
});
