// Watch the due times: a delay counts from
// the moment at which the timer is set.
setTimeout(() => console.log('300 ms'), 300);

setTimeout(function outer() {
  console.log('100 ms');
  setTimeout(function inner() {
    console.log('100 + 250 ms');
  }, 250);
}, 100);

setTimeout(() => console.log('200 ms'), 200);
